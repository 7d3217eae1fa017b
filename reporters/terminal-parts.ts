import { counted } from "../schemas/count.ts"
import type { Defect, Results, View } from "../schemas/results.ts"
import type { Impact } from "../schemas/vocabulary.ts"
import { addressOf } from "./digest/address.ts"
import { variantOf } from "./digest/coverage.ts"
import { exampleOf, reachOf, type ViewOf } from "./digest/defects.ts"
import { criteriaText, ruleText } from "./digest/rules.ts"
import { announcementText } from "./digest/speech.ts"
import { noveltyText, waiverText } from "./digest/standing.ts"
import type { Line, Style } from "./terminal-line.ts"

// The pieces that the summary of a run and the comparison of two are made of.

const IMPACT_STYLES: Readonly<Record<Impact, Style>> = {
  critical: ["red", "bold"],
  serious: "red",
  moderate: "yellow",
  minor: "cyan",
}

/** Labels share one width, so that the text beside them forms a column. */
const LABEL_WIDTH = "unverified".length
export const COLUMN = 2 + LABEL_WIDTH + 1

export const entry = (label: string, style: Style, text: string): Line => ({
  indent: 2,
  label: { text: label.padEnd(LABEL_WIDTH), style },
  text,
})

export const aside = (text: string): Line => ({ indent: COLUMN, style: "dim", text })

export const section = (heading: string, lines: Array<Line>): Array<Line> =>
  lines.length > 0 ? [{ text: "" }, { text: heading, style: "bold" }, ...lines] : []

interface Bound {
  readonly limit: number
  readonly noun: string
  readonly indent?: number
  /** Where the rest are. */
  readonly rest?: string
}

/** The first few items, and how many that leaves out. */
export function firstOf<Item>(
  items: ReadonlyArray<Item>,
  { limit, noun, indent = 2, rest = "in results.json" }: Bound,
  toLines: (item: Item) => Line | Array<Line>,
): Array<Line> {
  const lines = items.slice(0, limit).flatMap(toLines)
  if (items.length <= limit) return lines
  return [...lines, { indent, style: "dim", text: `and ${counted(items.length - limit, `more ${noun}`)} ${rest}` }]
}

export function viewLine(view: View, { run }: Results): Line {
  const { href, label } = addressOf(view.url, run)
  return { ...aside(`${href ?? label} on ${variantOf(view)}`), unbroken: true }
}

export const ruleLine = ({ impact, rule, title }: Pick<Defect, "impact" | "rule" | "title">): Line =>
  entry(impact, IMPACT_STYLES[impact], ruleText({ rule, title }))

export function defectLines(defect: Defect, results: Results, viewOf: ViewOf): Array<Line> {
  const lines = [ruleLine(defect), aside(`${criteriaText(defect.wcag)}; ${reachOf(defect, viewOf)}`)]
  const example = exampleOf(defect)
  if (!example) return lines
  lines.push({ indent: COLUMN, unbroken: true, text: example.selector }, viewLine(viewOf(example.view), results))
  const announced = announcementText(example)
  if (announced) lines.push(aside(`Screen reader: ${announced}`))
  const why = defect.waiver ? waiverText(defect.waiver) : noveltyText(example)
  return why === undefined ? lines : [...lines, aside(why)]
}
