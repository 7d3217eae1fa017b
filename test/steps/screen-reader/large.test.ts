import fs from "node:fs"
import { expect, test } from "vitest"
import { transcribedOf } from "../../../schemas/transcript-file.ts"
import { page, serve } from "../../sites.ts"
import { workspace } from "../../workspace.ts"

const LONG = page(`<div role="img" aria-label="${"w".repeat(15_000_000)}"></div><p>Last words</p>`)

test("transcripts past the limit of results.json go to files, where expectations still see them", async () => {
  const here = workspace()
  const steps = [{ pages: ["/a", "/b"] }, { "screen-reader": { expect: [{ read: "Last words" }] } }]
  const { code, results } = await here.audit(await serve(() => LONG), steps)
  expect(code).toBe(0)
  expect(results.views.filter(({ transcript }) => transcript)).toHaveLength(1)
  const read = (view) =>
    transcribedOf(view, (file) => fs.readFileSync(here.at(`out/${file}`))).transcript.includes("Last words")
  expect(results.views.map(read)).toEqual([true, true])
}, 120_000)
