import axe from "axe-core"
import { expect, test } from "vitest"
import { renderMarkdownSummary } from "../../reporters/markdown/summary.ts"
import { renderSummary } from "../../reporters/terminal.ts"
import { packTranscript } from "../../schemas/transcript-file.ts"
import { openReport, renderHtml } from "./open-report.ts"
import { defect, occurrence, resultsOf, view } from "./results.ts"

const basket = view("/basket", {
  transcript: ["document", "heading, <b>Basket</b>, level 2", "button", "end of document"],
  outline: [{ kind: "heading", role: "heading", name: "<b>Basket</b>", level: 2, at: 1 }],
  heard: ["polite: 1 item added"],
})
const diff = ["@@ line 6 @@", " document", "-button, Buy", "+button\u001b[2J"]
const spoken = resultsOf(
  [basket],
  [
    defect("a", [occurrence(basket, "#a", { announcement: "link, Home", announcedWithin: true })]),
    defect("b", [occurrence(basket, "#b", { announcement: null })]),
  ],
  {
    snapshots: {
      folder: "transcripts",
      compared: 1,
      updated: false,
      changes: [{ file: "a.txt", change: "changed", diff }],
    },
  },
)

test("the HTML report shows announcements, what was heard, the outline, the reading order and diffs", async () => {
  const page = await openReport(spoken, { viewport: { width: 320, height: 640 } })
  await page.locator("details").evaluateAll((all) => all.forEach((each) => (each.open = true)))
  expect(await page.locator("#defects").innerText()).toMatch(/within “link, Home”[^]*never reached/)
  expect(await page.locator("#speech").innerText()).toMatch(
    /-button, Buy[^]*polite: 1 item added[^]*h2 <b>Basket<\/b>[^]*heading, <b>Basket<\/b>, level 2\nbutton/,
  )
  await page.evaluate(axe.source)
  expect((await page.evaluate(() => window.axe.run())).violations.map(({ id }) => id)).toEqual([])
})

test("the terminal and a pull request's comment show them as text", () => {
  const terminal = renderSummary(spoken, { color: false, width: 100, everyDefect: false })
  expect(terminal).toMatch(/- button, Buy[^]*polite: 1 item added[^]*Screen reader: within “link, Home”/)
  const comment = renderMarkdownSummary(spoken)
  expect(comment).toMatch(/Read within `link, Home`[^]*```diff\n@@ line 6 @@\n document\n-button, Buy\n/)
  expect(terminal + comment).not.toContain("\u001b")
})

test("the transcripts of 10,000 pages make a small report, which says what it leaves out", () => {
  const packed = packTranscript({ transcript: Array.from({ length: 2000 }, (_, index) => `link, Chapter ${index}`) })
  const views = Array.from({ length: 10_000 }, (_, index) => view(`/${index}`, { transcriptFile: "evidence/a.gz" }))
  const html = renderHtml(resultsOf(views), { evidence: () => packed })
  expect(html.length).toBeLessThan(1_000_000)
  expect(html).toMatch(/link, Chapter 159<[^]*evidence\/a.gz has 1,840 more[^]*9,950 more views/)
})
