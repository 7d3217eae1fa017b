import fs from "node:fs"
import { expect, test } from "vitest"
import { Shelf } from "../../../engine/cache/shelf.ts"
import { Secrets } from "../../../engine/secrets/secrets.ts"
import { workspace } from "../../workspace.ts"

const [A, B, C] = ["a", "b", "c"].map((letter) => letter.repeat(64))
const entry = { proof: "proof", survey: { url: "http://one.test/page" }, namesHost: false }

function setUp() {
  const space = workspace()
  const secrets = new Secrets()
  const notices = []
  const shelfAt = (origin, folder = space.folder) => new Shelf(folder, origin, secrets, (text) => notices.push(text))
  const fileOf = (key) => space.at(`views-1/${key}.json.gz`)
  return { space, secrets, notices, shelfAt, fileOf, shelf: shelfAt("http://one.test") }
}

test("An entry moves to another origin, unless its page names the host", async () => {
  const { shelf, shelfAt } = setUp()
  await shelf.write(A, entry)
  await shelf.write(B, { ...entry, namesHost: true })
  expect((await shelfAt("http://two.test").read(A)).survey.url).toBe("http://two.test/page")
  expect(await shelfAt("http://two.test").read(B)).toBeUndefined()
  expect(await shelf.read(B)).toBeDefined()
})

test("An entry does not move to an origin that its page linked to", async () => {
  const { shelf, shelfAt } = setUp()
  await shelf.write(A, { ...entry, extra: { links: [{ url: "http://two.test/about" }] } })
  expect(await shelfAt("http://two.test").read(A)).toBeUndefined()
})

test("An entry whose picture would be written outside the evidence folder is a miss", async () => {
  const { shelf } = setUp()
  const picturing = (name) => ({ ...entry, loads: [{ exhibits: [{ files: [{ name, bytes: Buffer.from("x") }] }] }] })
  await shelf.write(A, picturing("evidence/a1-image.png"))
  await shelf.write(B, picturing("evidence/../../package.json"))
  expect(await shelf.read(A)).toBeDefined()
  expect(await shelf.read(B)).toBeUndefined()
})

test("An entry that is cut short, damaged or another view's is a miss", async () => {
  const { shelf, fileOf } = setUp()
  await shelf.write(A, entry)
  const whole = fs.readFileSync(fileOf(A))
  for (const bytes of [whole.subarray(0, -3), whole.with(30, whole[30] ^ 1), "", "{}"]) {
    fs.writeFileSync(fileOf(A), bytes)
    expect(await shelf.read(A)).toBeUndefined()
  }
  fs.writeFileSync(fileOf(B), whole)
  expect(await shelf.read(B)).toBeUndefined()
})

test("Writers at the same time leave one whole entry", async () => {
  const { shelf, space } = setUp()
  await Promise.all(Array.from({ length: 20 }, (_, index) => shelf.write(A, { ...entry, proof: `${index}` })))
  expect((await shelf.read(A)).proof).toMatch(/^\d+$/)
  expect(fs.readdirSync(space.at("views-1"))).toHaveLength(1)
})

test("An entry that holds a secret is not written", async () => {
  const { shelf, secrets, fileOf } = setUp()
  secrets.add('hunter"2-hunter2', "PASSWORD")
  await shelf.write(A, { ...entry, extra: ['Your key is hunter"2-hunter2.'] })
  await shelf.write(B, entry)
  expect([A, B].map((key) => fs.existsSync(fileOf(key)))).toEqual([false, true])
})

test("Pruning removes what was used longest ago, and no other file", async () => {
  const { shelf, space, fileOf } = setUp()
  for (const [index, key] of [A, B, C].entries()) {
    await shelf.write(key, entry)
    fs.utimesSync(fileOf(key), index + 1, index + 1)
  }
  space.write("views-1/notes.txt", "Mine")
  await shelf.read(A)
  await shelf.prune({ bytes: fs.statSync(fileOf(A)).size * 2.5, milliseconds: Infinity })
  expect([A, B, C].map((key) => fs.existsSync(fileOf(key)))).toEqual([true, false, true])
  await shelf.prune()
  expect(fs.readdirSync(space.at("views-1"))).toEqual([`${A}.json.gz`, "notes.txt"])
})

test("A folder that cannot be written is told once", async () => {
  const { space, shelfAt, notices } = setUp()
  space.write("file", "")
  const shelf = shelfAt("http://one.test", space.at("file"))
  await Promise.all([shelf.write(A, entry), shelf.write(B, entry)])
  expect(notices).toEqual([expect.stringContaining("--cache-dir")])
})
