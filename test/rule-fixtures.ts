import fs from "node:fs"
import path from "node:path"
import { expect, test } from "vitest"
import { audit } from "./workspace.ts"

const MARK = /data-expect=\W*(violation|review)/g

const marksIn = (html) => Array.from(html.matchAll(MARK), ([, kind]) => String(kind)).sort()

/**
 * Holds each rule of a step to the pages in `steps/STEP/rules/RULE/fixtures`, all in one run. A page marks each element
 * that the rule must report with `data-expect="violation"` or `"review"`, and `html` for the page as a whole. A file
 * whose name starts with `_` is only there for other pages to use. `RULES=a,b` leaves the other rules out.
 */
export function testFixtures(step) {
  const folder = path.resolve(import.meta.dirname, "../steps", step, "rules")
  const wanted = process.env.RULES?.split(",")
  const files = fs
    .globSync("*/fixtures/[!_]*.html", { cwd: folder })
    .map((file) => file.split(path.sep).join("/"))
    .filter((file) => wanted?.includes(file.split("/")[0]) ?? true)
    .sort()

  test(`each rule of ${step} reports what its fixtures mark, and nothing else`, { timeout: 600_000 }, async () => {
    const steps = [{ pages: files.map((file) => `/${file}`) }, { [step]: wanted ? { rules: wanted } : {} }]
    const run = await audit(folder, steps, { standard: "all", evidence: { screenshots: false } })
    expect(files).not.toEqual([])
    for (const file of files) {
      const view = run.view(`/${file}`)
      const reported = run.results.defects
        .filter(({ rule }) => rule === file.split("/")[0])
        .flatMap(({ kind, occurrences }) => occurrences.map((occurrence) => ({ kind, ...occurrence })))
        .filter((occurrence) => occurrence.view === view.id)
        .map(({ kind, html, selector, message }) =>
          marksIn(html.split(">")[0])[0] === kind ? String(kind) : `unmarked ${kind} on ${selector}: ${message}`,
        )
      expect.soft(view.status, `${file}: ${view.reason}`).toBe("audited")
      expect.soft(reported.sort(), file).toEqual(marksIn(fs.readFileSync(path.join(folder, file), "utf8")))
    }
  })
}
