/** The kinds of step, in the order that a recipe lists them. */
export const STEP_KINDS = ["access", "source", "variant", "check", "journey", "judge", "output"] as const
export type StepKind = (typeof STEP_KINDS)[number]

/** From the mildest to the worst. */
export const IMPACTS = ["minor", "moderate", "serious", "critical"] as const
export type Impact = (typeof IMPACTS)[number]

export const severity = (impact: Impact): number => IMPACTS.indexOf(impact)

/** Each WCAG standard includes the levels and versions below it, and best practices. `all` adds AAA and experiments. */
export const STANDARDS = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22a", "wcag22aa", "all"] as const
export type Standard = (typeof STANDARDS)[number]

export const VIEW_STATUSES = ["audited", "partial", "failed", "skipped"] as const
export type ViewStatus = (typeof VIEW_STATUSES)[number]

/** The rules by which a view is skipped. */
export const SKIP_CAUSES = [
  "not-html",
  "dead",
  "forbidden",
  "elsewhere",
  "duplicate",
  "excluded",
  "robots",
  "depth",
  "cap",
  "write",
  "gone",
] as const
export type SkipCause = (typeof SKIP_CAUSES)[number]

export const OUTCOMES = ["achieved", "blocked", "unverified", "failed"] as const
export type Outcome = (typeof OUTCOMES)[number]

/** The state of every page before any action. */
export const LOADED = "loaded"

export const DEFAULT_BASELINE = "curbcut-baseline.json"

/** What a screen reader's user can jump to. */
export const OUTLINE_KINDS = ["heading", "landmark", "link", "field"] as const
export type OutlineKind = (typeof OUTLINE_KINDS)[number]

/** What the results hold in place of a secret that the recipe spells out. */
export const NOT_SHOWN = "(not shown)"
