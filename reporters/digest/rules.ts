import type { Results, Rule } from "../../schemas/results.ts"

export type Named = Pick<Rule, "rule" | "title">

/** The rules that found something to test, and neither a violation nor a review item in it. */
export function passedRules({ rules = [], defects }: Results): Array<Rule> {
  const broken = new Set(defects.map(({ rule }) => rule))
  return rules.filter(({ rule, applied }) => applied > 0 && !broken.has(rule))
}

/** A rule that names no title has its id for one, which is not worth saying twice. */
export const hasTitle = ({ rule, title }: Named): boolean => title !== rule

export const ruleText = (named: Named): string => (hasTitle(named) ? `${named.rule}: ${named.title}` : named.rule)

export const criteriaText = (wcag: ReadonlyArray<string>): string =>
  wcag.length > 0 ? `WCAG ${wcag.join(", ")}` : "Best practice"
