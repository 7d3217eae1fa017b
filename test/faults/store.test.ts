import fs from "node:fs"
import { DatabaseSync } from "node:sqlite"
import * as Effect from "effect/Effect"
import { expect, test, vi } from "vitest"
import { storeFile, withStore } from "../../engine/store/store.ts"
import { queueOf } from "../../engine/store/visits.ts"
import { AXE, project, RUN, verdictOf, wood } from "./runs.ts"

/** A project with an empty store, which `damage` is given the file of. */
async function damaged(damage) {
  const site = await wood()
  const folder = project(site)
  await Effect.runPromise(withStore(folder.at(".curbcut"))(Effect.void))
  damage(storeFile(folder.at(".curbcut")))
  return { site, folder }
}

const executing = (statement) => (file) => {
  using database = new DatabaseSync(file)
  database.exec(statement)
}

test.for([
  ["garbage", (file) => fs.writeFileSync(file, "garbage".repeat(999)), /store\.db failed.*Move .*\.curbcut away/],
  ["truncated", (file) => fs.truncateSync(file, 10_000), /store\.db failed.*Move .*\.curbcut away/],
  ["newer", executing("INSERT INTO migrations (migration_id, name) VALUES (999, 'later')"), /Upgrade Curbcut/],
])("a store that is %s is a clear error before any request, and is left alone", async ([, damage, message]) => {
  const { site, folder } = await damaged(damage)
  const before = folder.read(".curbcut/store.db")
  for (const args of [RUN, ["resume"]])
    expect(await folder.curbcut(args)).toMatchObject({ code: 1, stderr: expect.stringMatching(message) })
  expect([site.requests, folder.read(".curbcut/store.db") === before]).toEqual([[], true])
})

test("a queue that cannot claim a task is an error, and no endless wait", async () => {
  const { folder } = await damaged(executing("ALTER TABLE queue RENAME COLUMN element TO lost"))
  const take = Effect.flatMap(queueOf("run"), (queue) => queue.take(() => Effect.void))
  await expect(Effect.runPromise(withStore(folder.at(".curbcut"))(take))).rejects.toThrow(/store\.db failed/)
})

test("two runs share a folder and its new store, and a third into the output of one is refused", async () => {
  const gate = Promise.withResolvers()
  const site = await wood(() => gate.promise)
  const folder = project(site, [{ pages: ["/ash", "/elm"] }, AXE], { concurrency: 1, viewTimeout: "90s" })
  const runs = ["one", "two"].map((out) => folder.curbcut(["run", "--out", out]))
  await vi.waitUntil(() => site.loads("/ash").length + site.loads("/elm").length === 2, { timeout: 60_000 })
  const third = await folder.curbcut(["run", "--out", "one"])
  gate.resolve()
  expect(third).toMatchObject({ code: 1, stderr: expect.stringMatching(/Another run, in process \d+.*--out/) })
  expect((await Promise.all(runs)).map(({ code }) => code)).toEqual([2, 2])
  expect(folder.results("one").paths()).toEqual(["/ash", "/elm"])
  expect(verdictOf(folder.results("two"))).toEqual(verdictOf(folder.results("one")))
  expect(folder.list("one")).toEqual(["evidence", "report.html", "results.json"])
})
