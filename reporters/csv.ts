import type { Results, View } from "../schemas/results.ts"
import { addressOf } from "./digest/address.ts"
import { indexViews } from "./digest/defects.ts"
import { opinionsOf, titleOf } from "./digest/journeys.ts"
import { shortfallsOf } from "./digest/shortfalls.ts"
import { cell } from "./text/cell.ts"

const OF_DEFECT = ["kind", "defect", "rule", "impact", "wcag", "title", "help"]
const OF_VIEW = ["page", "page_title", "device", "state", "user"]
const OF_OCCURRENCE = ["selector", "html", "message", "baseline", "waiver"]

/** Without it, Excel reads the file in the system's own code page. */
const BYTE_ORDER_MARK = "\uFEFF"

const cells = (texts: ReadonlyArray<string | undefined>): string => texts.map((text) => cell(text ?? "")).join(",")
const blank = (columns: ReadonlyArray<string>): Array<string> => columns.map(() => "")

export function renderCsv(results: Results): string {
  const viewOf = indexViews(results)
  const written = new Map<View, string>()
  const viewCells = (view: View): string => {
    if (!written.has(view)) {
      const { href, label } = addressOf(view.url, results.run)
      written.set(view, cells([href ?? label, view.title, view.device, view.state, view.user]))
    }
    return written.get(view) ?? ""
  }

  const rows = [cells([...OF_DEFECT, ...OF_VIEW, ...OF_OCCURRENCE])]
  for (const defect of results.defects) {
    const { kind, id, rule, impact, wcag, title, helpUrl } = defect
    const start = cells([kind, id, rule, impact, wcag.join(" "), title, helpUrl])
    for (const occurrence of defect.occurrences) {
      const { view, selector, html, message, baseline = defect.baseline, waiver = defect.waiver } = occurrence
      const standing = occurrence.unscripted ? "unscripted" : baseline
      rows.push(`${start},${viewCells(viewOf(view))},${cells([selector, html, message, standing, waiver?.reason])}`)
    }
  }
  for (const { kind, subject, reason, view } of shortfallsOf(results)) {
    const start = cells([kind, ...blank(OF_DEFECT.slice(1))])
    const end = cells(["", "", view ? reason : `${subject}: ${reason}`, "", view?.waiver?.reason])
    rows.push(`${start},${view ? viewCells(view) : cells(blank(OF_VIEW))},${end}`)
  }
  const remark = (kind: string, page: string, message: string): string =>
    cells([kind, ...blank(OF_DEFECT.slice(1)), page, ...blank(OF_VIEW.slice(1)), "", "", message, "", ""])
  for (const journey of results.journeys.filter(({ unscripted, outcome }) => unscripted && outcome !== "failed"))
    rows.push(remark("persona", "", `${titleOf(journey)}: It is ${journey.outcome}. ${journey.reason ?? ""}`.trim()))
  for (const { page, by, text } of opinionsOf(results)) rows.push(remark("opinion", page, `${by}: ${text}`))
  return `${BYTE_ORDER_MARK}${rows.join("\r\n")}\r\n`
}
