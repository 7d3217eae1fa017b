import { createHmac } from "node:crypto"
import fs from "node:fs"
import { text } from "node:stream/consumers"
import { expect, test } from "vitest"
import { postTo } from "../../../engine/network/post.ts"
import { NAMELESS, page, redirect, serve } from "../../sites.ts"
import { workspace } from "../../workspace.ts"

const PATH = "/services/T0/B0/kept-very-secret"
const KEY = "a key for signatures"

async function webhook(...replies) {
  const received = []
  const server = await serve(async ({ headers, response, time }) => {
    received.push({ headers, time, body: await text(response.req) })
    return replies.shift() ?? "ok"
  })
  return { ...server, received, replies, url: server.origin + PATH }
}

test("a lost message is sent by the next run, signed, and then not again, and its address is kept nowhere", async () => {
  const site = await serve({ "/": page(NAMELESS) })
  const hook = await webhook({ status: 404 })
  const space = workspace()
  const secret = `whsec_${Buffer.from(KEY).toString("base64")}`
  const audit = () => space.audit(site, ["axe", { gate: { failOn: "none" } }, { notify: { url: hook.url, secret } }])

  const lost = await audit()
  expect(lost.code).toBe(3)
  expect(lost.results.gaps).toMatchObject([{ step: "notify", message: expect.stringContaining("it answered 404") }])
  const runs = [lost, await audit()]
  // The site holds the port, so these two cannot start. That is told once, and nothing told before is forgotten.
  space.write("refused.yaml", JSON.stringify({ ...JSON.parse(space.read("recipe.yaml")), serve: "true" }))
  for (const _ of [0, 1]) runs.push(await space.curbcut(["run", "refused.yaml"]))
  runs.push(await audit(), await space.curbcut(["plan", "recipe.yaml"]))
  expect(runs.map(({ code }) => code)).toEqual([3, 0, 1, 1, 0, 0])
  expect(hook.received).toHaveLength(3)
  expect(JSON.parse(hook.received[2].body)).toMatchObject({ becameIncomplete: true, counts: { new: 0, fixed: 0 } })

  const { headers, body } = hook.received[1]
  expect(JSON.parse(body)).toMatchObject({
    text: "Curbcut: 1 new violation.",
    new: [{ rule: "button-name", pages: ["/"] }],
  })
  const signed = `${headers["webhook-id"]}.${headers["webhook-timestamp"]}.${body}`
  expect(headers["webhook-signature"]).toBe(`v1,${createHmac("sha256", KEY).update(signed).digest("base64")}`)

  const files = fs.globSync(["out/**/*.*", ".curbcut/*.db*", ".curbcut/memory/*"], { cwd: space.folder })
  const kept = [...files.map(space.read), ...runs.flatMap(({ stdout, stderr }) => [stdout, stderr])].join("")
  for (const hidden of ["kept-very-secret", secret]) expect(kept).not.toContain(hidden)
  expect(space.read(files.find((file) => file.includes("memory")))).not.toContain("button")
})

test("a run whose application does not start is told, without that application's output", async () => {
  const [hook, free] = [await webhook(), await serve({})]
  free.stop()
  const recipe = {
    version: 1,
    site: free.origin,
    serve: "echo last-words; exit 7",
    steps: ["axe", { notify: hook.url }],
  }
  expect((await workspace({ "curbcut.yaml": JSON.stringify(recipe) }).curbcut(["run"])).code).toBe(1)
  expect(hook.received.map(({ body }) => JSON.parse(body))).toMatchObject([
    { status: "failed", passed: false, incomplete: [expect.stringMatching(/exited with 7.*foreground\.$/)] },
  ])
})

test("a mistake in the recipe does not quote an address that is written out", async () => {
  const head = "version: 1\nsite: https://shop.test\nsteps:\n  - axe\n"
  const url = `https://chat.test${PATH}`
  const files = {
    "option.yaml": `${head}  - notify: { url: "${url}", format: slak }`,
    "step.yaml": `${head}  - notfy: { url: "https://hooks.test${PATH}" }`,
    "syntax.yaml": `${head}  - notify: { url: "${url} }`,
    "scheme.yaml": `${head}  - notify: chat.test${PATH}`,
  }
  const { code, stdout, stderr } = await workspace(files).curbcut(["validate", ...Object.keys(files)])
  expect(code).toBe(1)
  for (const name of Object.keys(files)) expect(stderr).toContain(`${name}:`)
  expect(stdout + stderr).not.toContain("kept-very")
})

const post = (url, retries = 2) =>
  postTo({ url: new URL(url), body: "{}", headers: () => ({}) }, { retries }, new AbortController().signal)

test("a passing fault is tried again, no sooner than Retry-After says", async () => {
  const hook = await webhook(
    { status: 429, headers: { "retry-after": "2" } },
    { status: 502, headers: { "retry-after": "0" } },
  )
  await post(hook.url)
  expect(hook.received.map(({ body }) => body)).toEqual(["{}", "{}", "{}"])
  expect(hook.received[1].time - hook.received[0].time).toBeGreaterThanOrEqual(1990)
})

test("a redirect is not followed, and a long wait is not sat out", async () => {
  const hook = await webhook(redirect("/elsewhere", 307), { status: 503, headers: { "retry-after": "3600" } })
  await expect(post(hook.url)).rejects.toThrow("a redirect is not followed")
  await expect(post(hook.url)).rejects.toThrow("over five minutes")
  expect(hook.requests.map(({ path }) => path)).toEqual([PATH, PATH])
})

test("a connection's fault does not name the host", async () => {
  const hook = await webhook()
  hook.stop()
  const error = await post(hook.url, 0).catch((thrown) => thrown)
  expect(error.message).toContain("its host")
  expect(error.message).not.toMatch(/127\.0\.0\.1|kept-very/)
})
