import { sentence } from "../../schemas/sentence.ts"
import type { Finding } from "../../schemas/step.ts"
import { FIXES } from "./fixes.ts"
import { criteriaOf, RULES, type Rule } from "./rule-set.ts"
import type { CheckOutcome, NodeOutcome } from "./scan.ts"

type Data = Readonly<Record<string, unknown>>

const dataOf = ({ data }: CheckOutcome): Data => (typeof data === "object" && data !== null ? (data as Data) : {})

const CONTRAST = new Set(["color-contrast", "color-contrast-enhanced"])
/** What keeps axe from reading colours is one question for a person, wherever the text or the link stands. */
const ON_COLOURS = new Set([...CONTRAST, "link-in-text-block"])
/** One change to the page's layout mends all of these, whichever elements they fall on. */
const PAGE_WIDE = new Set(["region"])
/** These report faults of several kinds on one component, each with its own fix. */
const BY_ACT_RULE = new Set([
  "aria-required-children",
  "aria-valid-attr-value",
  "avoid-inline-spacing",
  "td-headers-attr",
])

const CONTRAST_NAMES: Readonly<Record<string, string>> = {
  fgColor: "foreground",
  bgColor: "background",
  contrastRatio: "contrast",
  expectedContrastRatio: "required",
}

function measuredBy(checks: ReadonlyArray<CheckOutcome>): Finding["measured"] {
  const entries = checks
    .flatMap((check) => Object.entries(dataOf(check)))
    .filter(([name, value]) => name !== "messageKey" && ["string", "number", "boolean"].includes(typeof value))
    // axe gives a ratio of 0 for a contrast that it could not work out.
    .filter(([name, value]) => value !== "" && !(name === "contrastRatio" && value === 0))
    .map(([name, value]) => [CONTRAST_NAMES[name] ?? name, typeof value === "string" ? value.slice(0, 200) : value])
  return entries.length > 0 ? (Object.fromEntries(entries) as Finding["measured"]) : undefined
}

/** What sets this fault apart from others of its rule. */
function groupingOf(
  { rule, isDecided, act }: NodeOutcome,
  checks: ReadonlyArray<CheckOutcome>,
): Pick<Finding, "cause" | "groupBy"> {
  const { fgColor, bgColor } = checks[0] ? dataOf(checks[0]) : {}
  if (CONTRAST.has(rule) && isDecided) return { cause: `${String(fgColor)} on ${String(bgColor)}`, groupBy: "cause" }
  if (PAGE_WIDE.has(rule)) return { cause: rule, groupBy: "cause" }
  // A defect has one list of ACT rules, so its findings must agree on it.
  if (isDecided && act && BY_ACT_RULE.has(rule)) return { cause: act.join() }
  // Which of a rule's checks fail varies with attributes that have no part in the fault, such as `tabindex`.
  if (isDecided) return {}
  // For a person, why axe could not decide is what matters.
  const names = checks.map((check) => `${check.id} ${String(dataOf(check)["messageKey"])}`)
  return { cause: names.sort().join(), groupBy: ON_COLOURS.has(rule) ? "cause" : "component" }
}

export function toFinding(outcome: NodeOutcome): Finding {
  const rule = RULES[outcome.rule] as Rule
  const checks = [...outcome.all, ...outcome.any]
  // Of the alternatives that would satisfy axe, the first is the usual one.
  const reasons = [...outcome.all, ...outcome.any.slice(0, 1)].map(({ message }) => sentence(message))
  return {
    rule: outcome.rule,
    kind: outcome.isDecided ? "violation" : "review",
    impact: outcome.impact ?? "moderate",
    element: outcome.element,
    title: rule.help,
    message: reasons.join(" ") || sentence(rule.help),
    fix: FIXES[outcome.rule],
    helpUrl: rule.helpUrl,
    wcag: criteriaOf(rule),
    act: outcome.act ?? rule.act,
    measured: measuredBy(checks),
    ...groupingOf(outcome, checks),
  }
}
