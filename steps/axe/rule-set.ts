import { chooseIds, type RuleChoice } from "../../schemas/rule.ts"
import type { Standard } from "../../schemas/vocabulary.ts"
import catalogue from "./rules.json" with { type: "json" }

export interface Rule {
  readonly tags: ReadonlyArray<string>
  readonly act: ReadonlyArray<string>
  readonly help: string
  readonly description: string
  readonly helpUrl: string
}

export const RULES: Readonly<Record<string, Rule>> = catalogue

/** axe's tags are not cumulative: `wcag21aa` marks only what WCAG 2.1 added at level AA. */
const TAGS: Record<Standard, ReadonlyArray<string>> = {
  wcag2a: ["wcag2a"],
  wcag2aa: ["wcag2a", "wcag2aa"],
  wcag21a: ["wcag2a", "wcag21a"],
  wcag21aa: ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"],
  wcag22a: ["wcag2a", "wcag21a", "wcag22a"],
  wcag22aa: ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22a", "wcag22aa"],
  all: ["wcag2a", "wcag2aa", "wcag2aaa", "wcag21a", "wcag21aa", "wcag21aaa", "wcag22a", "wcag22aa", "wcag22aaa"],
}

export interface Selection extends RuleChoice {
  readonly bestPractices: boolean
}

export function selectRules(standard: Standard, { bestPractices, ...choice }: Selection): Array<string> {
  const wanted = [...TAGS[standard], ...(bestPractices ? ["best-practice"] : [])]
  const unwanted = standard === "all" ? ["deprecated"] : ["deprecated", "experimental"]
  const inStandard = Object.entries(RULES)
    .filter(([, { tags }]) => tags.some((tag) => wanted.includes(tag)) && !tags.some((tag) => unwanted.includes(tag)))
    .map(([id]) => id)
  return chooseIds(inStandard, choice)
}

/** The tag `wcag1412` is criterion 1.4.12. */
export function criteriaOf({ tags }: Rule): Array<string> {
  return tags.flatMap((tag) => /^wcag(\d)(\d)(\d+)$/.exec(tag)?.slice(1).join(".") ?? [])
}
