import fs from "node:fs"
import { expect, test } from "vitest"
import { transcribedOf } from "../../../schemas/transcript-file.ts"
import { page, serve } from "../../sites.ts"
import { workspace } from "../../workspace.ts"

const PLUGIN = `export default { apiVersion: 1, steps: [{
  name: "talker", kind: "check", version: 1, description: "For a test.",
  run: () => ({ findings: [], transcript: ["word ".repeat(3_000_000), "Last words"] }),
}] }`

test("transcripts past the limit of results.json go to files, where expectations still see them", async () => {
  const here = workspace({ "talker.mjs": PLUGIN })
  const steps = [{ pages: ["/a", "/b"] }, "talker", { "screen-reader": { expect: [{ read: "Last words" }] } }]
  const { code, results } = await here.audit(await serve(() => page()), steps, { plugins: ["./talker.mjs"] })
  expect(code).toBe(0)
  expect(results.views.filter(({ transcript }) => transcript)).toHaveLength(1)
  const read = (view) => transcribedOf(view, (file) => fs.readFileSync(here.at(`out/${file}`))).transcript.at(-1)
  expect(results.views.map(read)).toEqual(["Last words", "Last words"])
}, 120_000)
