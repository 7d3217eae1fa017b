import fs from "node:fs"
import path from "node:path"
import { expect, test } from "vitest"
import { workspace } from "../workspace.ts"

const read = (file) => fs.readFileSync(path.resolve(import.meta.dirname, file))

test("the patterns of common design systems give no violation", async () => {
  const space = workspace({
    "site/index.html": read("design-systems.html"),
    "site/clip.webm": read("../../steps/content/rules/autoplay-sound/fixtures/_no-track.webm"),
  })
  const run = await space.audit("site", ["visual", "content"], { evidence: { screenshots: false } })
  const found = run.results.defects.flatMap(({ rule, kind, occurrences }) =>
    occurrences.map(({ message, html }) => ({ kind, text: `${rule}: ${message} ${html.slice(0, 80)}` })),
  )
  expect(run.results.views[0].status).toBe("audited")
  expect.soft(found.filter(({ kind }) => kind === "violation").map(({ text }) => text)).toEqual([])
  expect(found.filter(({ text }) => /^moving-content.*(pulse|placeholder|spinner)/.test(text))).toEqual([])
})
