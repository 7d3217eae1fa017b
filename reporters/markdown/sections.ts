import { counted, numeral } from "../../schemas/count.ts"
import type { Defect, PastDefect, Results, View } from "../../schemas/results.ts"
import { addressOf, hrefOf } from "../digest/address.ts"
import { coverageText, variantOf } from "../digest/coverage.ts"
import { criterionOf } from "../../schemas/wcag.ts"
import { countByImpact, ofKind } from "../digest/defects.ts"
import { hasTitle, type Named } from "../digest/rules.ts"
import type { Shortfall } from "../digest/shortfalls.ts"
import { byStanding, waiverText } from "../digest/standing.ts"
import { headlineOf } from "../digest/verdict.ts"
import { code, link, prose } from "../text/markdown.ts"
import { shortened } from "../text/plain.ts"

// What the full report and the summary share. Each text is bounded, so that the summary can be.

const LONGEST_TEXT = 600
const MOST_REASONS = 4
const MOST_CRITERIA = 8

export const words = (text: string): string => prose(shortened(text, LONGEST_TEXT))
export const snippet = (text: string): string => code(shortened(text, LONGEST_TEXT))

/** A rule's id, and its title if it has one. */
export const ruleWords = (named: Named): string =>
  hasTitle(named) ? `${snippet(named.rule)} ${words(named.title)}` : snippet(named.rule)

const linkTo = (label: string, href: string | undefined): string =>
  link(label, href !== undefined && href.length <= LONGEST_TEXT ? href : undefined)

/** Paragraphs, lists and headings, of which the empty ones are dropped. */
export const blocks = (parts: ReadonlyArray<string>): string => parts.filter((part) => part !== "").join("\n\n")

export const section = (heading: string, body: string): string => (body === "" ? "" : `${heading}\n\n${body}`)

export function pageOf(view: View, { run }: Results): string {
  const { label, href } = addressOf(view.url, run)
  return linkTo(snippet(label), href)
}

export const placeOf = (view: View, results: Results): string => `${pageOf(view, results)} on ${words(variantOf(view))}`

/** The criteria and the help page. */
export function referencesOf({ wcag, helpUrl }: Defect): string {
  const criteria = wcag.slice(0, MOST_CRITERIA).map(criterionOf)
  const links = criteria.map(({ label, href }) => linkTo(words(`WCAG ${label}`), href))
  const help = hrefOf(helpUrl)
  return [...(links.length > 0 ? links : ["Best practice"]), ...(help ? [linkTo("Help", help)] : [])].join(" · ")
}

function tallyOf(results: Results): string {
  const rows = Object.entries(byStanding(results))
    .filter(([, defects]) => defects.length > 0)
    .map(([standing, defects]) => [standing, ...countByImpact(defects).map(({ count }) => numeral(count))])
    .map((cells) => `| ${cells.join(" | ")} |`)
  const head = ["| Violations | Critical | Serious | Moderate | Minor |", "| :-- | --: | --: | --: | --: |"]
  return rows.length > 0 ? [...head, ...rows].join("\n") : ""
}

/** The verdict, the coverage and the counts. */
export function openingOf(results: Results, heading: "#" | "##"): string {
  const { title, reasons } = headlineOf(results)
  const { baseline } = results
  const reviews = ofKind(results, "review").length
  const facts = [
    `- **Views:** ${coverageText(results)}`,
    baseline &&
      `- **Baseline:** ${numeral(baseline.fixed.length)} fixed, ${numeral(baseline.notChecked.length)} not checked`,
    reviews > 0 && `- **Needs a person:** ${counted(reviews, "review item")}, which the gate ignores`,
  ]
  // The last reason tells of an incomplete audit, so it is never the one left out.
  const shown = reasons.filter((_, index) => index < MOST_REASONS - 1 || index === reasons.length - 1)
  return blocks([
    `${heading} ${title}: ${words(results.run.name)}`,
    shown.map(words).join(" "),
    facts.filter((fact) => typeof fact === "string").join("\n"),
    tallyOf(results),
  ])
}

export function shortfallItem({ kind, subject, reason, view }: Shortfall, results: Results): string {
  const waived = view?.waiver ? ` · ${words(waiverText(view.waiver))}` : ""
  return `- **${kind}** ${view ? placeOf(view, results) : words(subject)} · ${words(reason)}${waived}`
}

export const pastItem = ({ rule, title, component, reason }: PastDefect): string =>
  `- ${ruleWords({ rule, title })} · ${snippet(component)} · ${words(reason)}`
