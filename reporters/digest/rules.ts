import type { Results, Rule } from "../../schemas/results.ts"

/** The rules that found something to test, and neither a violation nor a review item in it. */
export function passedRules({ rules = [], defects }: Results): Array<Rule> {
  const broken = new Set(defects.map(({ rule }) => rule))
  return rules.filter(({ rule, applied }) => applied > 0 && !broken.has(rule))
}

export const criteriaText = (wcag: ReadonlyArray<string>): string =>
  wcag.length > 0 ? `WCAG ${wcag.join(", ")}` : "Best practice"
