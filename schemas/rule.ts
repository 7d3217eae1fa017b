import type { ElementRef } from "./frame.ts"
import type { Finding } from "./step.ts"
import type { Impact, Standard } from "./vocabulary.ts"
import { actHref, criteriaIn, criterionOf } from "./wcag.ts"

// What the checks that are made of rules share: a rule's metadata, and how a recipe chooses among rules.

export interface RuleMetadata {
  readonly rule: string
  /** What it asks for. */
  readonly title: string
  readonly impact: Impact
  /** The success criteria that a violation fails. With none, it runs only under `standard: all` or by name. */
  readonly wcag: ReadonlyArray<string>
  /** The W3C ACT rules that a violation fails. */
  readonly act: ReadonlyArray<string>
  readonly fix: string
  /** The rules of other steps that report the same fault, each as STEP/RULE. */
  readonly sameAs?: ReadonlyArray<string>
  /** It never decides, and only leads a person to what must be judged. */
  readonly isReviewOnly?: boolean
}

export interface RuleChoice {
  readonly rules?: ReadonlyArray<string>
  readonly enable?: ReadonlyArray<string>
  readonly disable?: ReadonlyArray<string>
}

interface RuleList {
  readonly type: "array"
  readonly items: { readonly type: "string" }
  readonly minItems?: number
  readonly description: string
}

/** The options that make up a `RuleChoice`. */
export function ruleProperties(ids: ReadonlyArray<string>): Readonly<Record<keyof RuleChoice, RuleList>> {
  const list = { type: "array", items: { type: "string", enum: ids } } as const
  return {
    rules: { ...list, minItems: 1, description: "Run these rules in place of the standard's." },
    enable: { ...list, description: "Run these rules as well." },
    disable: { ...list, description: "Leave these rules out." },
  } as const
}

export function chooseIds(
  inStandard: ReadonlyArray<string>,
  { rules, enable = [], disable = [] }: RuleChoice,
): Array<string> {
  return [...new Set([...(rules ?? inStandard), ...enable])].filter((id) => !disable.includes(id))
}

/** The rules that a recipe asks for, in the step's own order. */
export function chooseRules<R extends RuleMetadata>(
  all: ReadonlyArray<R>,
  standard: Standard,
  choice: RuleChoice,
): Array<R> {
  const criteria = criteriaIn(standard)
  const inStandard = all.filter(({ wcag }) => standard === "all" || wcag.some((number) => criteria.includes(number)))
  const chosen = chooseIds(
    inStandard.map(({ rule }) => rule),
    choice,
  )
  return all.filter(({ rule }) => chosen.includes(rule))
}

/** A rule as the results list it. */
export function summaryOf({
  rule,
  title,
  wcag,
  act,
}: RuleMetadata): Pick<RuleMetadata, "rule" | "title" | "wcag" | "act"> & { helpUrl?: string } {
  const helpUrl = act[0] === undefined ? wcag[0] && criterionOf(wcag[0]).href : actHref(act[0])
  return { rule, title, wcag, act, helpUrl }
}

/** What a rule saw on one element. It can travel from the page as JSON. */
export interface Fault extends Pick<Finding, "message" | "measured" | "cause" | "groupBy" | "act"> {
  /** When in doubt, `review`. */
  readonly kind: "violation" | "review"
  /** Absent for the page as a whole. */
  readonly element?: ElementRef
}

export function findingOf(metadata: RuleMetadata, fault: Fault): Finding {
  const { impact, fix, sameAs } = metadata
  return { ...summaryOf(metadata), impact, fix, sameAs, ...fault }
}
