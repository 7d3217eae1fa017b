import fs from "node:fs"
import path from "node:path"
import { expect, onTestFinished, test } from "vitest"
import { serveModels } from "../model-servers.ts"
import { serve } from "../sites.ts"
import { MODELS } from "../steps/persona/models.ts"
import { summarize, workspace } from "../workspace.ts"

// The plugin imports the installed package, so test/entry/install.test.ts runs it.

/** A copy of the recipes, since some write files beside themselves. */
function examples() {
  const space = workspace()
  fs.cpSync(path.resolve(import.meta.dirname, "../../recipes"), space.folder, { recursive: true })
  async function run(words, env) {
    const ran = await space.curbcut(["run", ...words], env)
    expect(ran.code, ran.stderr).not.toBe(1)
    return { ...ran, ...summarize(JSON.parse(space.read("curbcut-report/results.json"))) }
  }
  const edit = (file, from, to) => space.write(file, space.read(file).replace(from, to))
  return { ...space, run, edit }
}

test("static-site crawls a folder", async () => {
  const { code, results, paths } = await examples().run(["static-site.yaml"])
  expect([code, results.status]).toEqual([2, "complete"])
  expect(paths()).toEqual(expect.arrayContaining(["/", "/help/", "/products/tarn/"]))
})

test("signed-in reaches the account's pages, and keeps the password out of the results", async () => {
  const { results, paths, occurrences } = await examples().run(["signed-in.yaml"], { SHOP_PASSWORD: "muddy-boots" })
  expect(paths()).toEqual(["/account/", "/account/orders/"])
  expect(occurrences("empty-table-header")).toHaveLength(1)
  expect(JSON.stringify(results)).not.toContain("muddy-boots")
})

test("phone-states finds what takes a phone or a tap", async () => {
  const { results, occurrences } = await examples().run(["phone-states.yaml"])
  expect(results.views.map(({ state, status }) => `${state}: ${status}`).sort()).toEqual(
    ["loaded", "menu", "size guide"].map((state) => `${state}: audited`),
  )
  expect(occurrences("button-name")).not.toEqual([])
  expect(occurrences("aria-valid-attr")).toHaveLength(1)
})

test("pull-request accepts today's defects, and fails on a new one", async () => {
  const { run, edit } = examples()
  expect((await run(["pull-request.yaml", "--update-baseline"])).code).toBe(0)
  edit("demo/shop/index.html", "</main>", '<button style="width:44px;height:44px"></button></main>')
  const { code, results } = await run(["pull-request.yaml"])
  const fresh = results.defects.filter(({ kind, baseline }) => kind === "violation" && baseline === "new")
  expect([code, fresh.map(({ rule }) => rule)]).toEqual([2, ["button-name"]])
})

test("nightly fails nothing, and tells the webhook", async () => {
  const webhook = await serve({ "/hook": "ok" })
  const { code } = await examples().run(["nightly.yaml"], { CURBCUT_WEBHOOK: `${webhook.origin}/hook` })
  expect([code, webhook.requests.map(({ method }) => method)]).toEqual([0, ["POST"]])
})

test("screen-reader fails once the transcript differs from its snapshot", async () => {
  const { run, edit } = examples()
  expect((await run(["screen-reader.yaml", "--update-transcripts"])).code).toBe(0)
  edit("demo/shop/products/bothy/index.html", "</main>", "</main><p>Now on sale</p>")
  const { code, stdout } = await run(["screen-reader.yaml"])
  expect(code).toBe(2)
  expect(stdout).toContain("Now on sale")
})

test("persona achieves its goal, with a script in the model's place", async () => {
  const models = await serveModels(MODELS.solver)
  onTestFinished(models.stop)
  const { code, results } = await examples().run(["persona.yaml"], models.env)
  expect([code, results.journeys.map(({ outcome }) => outcome)]).toEqual([0, ["achieved"]])
})
