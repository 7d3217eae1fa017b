import type { Defect, Results } from "../../schemas/results.ts"
import type { Judgement } from "../../schemas/step.ts"
import { severity, type Impact } from "../../schemas/vocabulary.ts"
import { judgePersonas, type PersonaTerms } from "./personas.ts"

export interface Terms extends PersonaTerms {
  readonly failOn: Impact | "none"
  readonly rules?: ReadonlyArray<string>
  readonly criteria?: ReadonlyArray<string>
  readonly maxDefects: number
}

interface Ground {
  /** Completes "a violation is". */
  readonly words: string
  readonly holds: (defect: Defect) => boolean
}

const MOST_RULES_NAMED = 5

function groundsOf({ failOn, rules = [], criteria = [] }: Terms): Array<Ground> {
  const byImpact = (mildest: Impact): Ground => ({
    words: mildest === "critical" ? mildest : `${mildest} or worse`,
    holds: ({ impact }) => severity(impact) >= severity(mildest),
  })
  return [
    ...(failOn === "none" ? [] : [byImpact(failOn)]),
    ...rules.map((id): Ground => ({ words: `of the rule ${id}`, holds: ({ rule }) => rule === id })),
    ...criteria.map((id): Ground => ({ words: `against WCAG ${id}`, holds: ({ wcag }) => wcag.includes(id) })),
  ]
}

const wordsOf = (grounds: ReadonlyArray<Ground>): string => grounds.map(({ words }) => words).join(", or ")

export function promiseOf(terms: Terms): string {
  const grounds = groundsOf(terms)
  if (grounds.length === 0) return "Fail on no violation."
  const subject = terms.maxDefects > 0 ? `more than ${terms.maxDefects} violations that are` : "a violation that is"
  return `Fail on ${subject} ${wordsOf(grounds)}.`
}

const counts = ({ kind, occurrences }: Defect): boolean =>
  kind === "violation" &&
  occurrences.some(({ baseline, waiver, unscripted }) => baseline !== "known" && !waiver && !unscripted)

function rulesIn(defects: ReadonlyArray<Defect>): string {
  const named = [...Map.groupBy(defects, ({ rule }) => rule)].map(([rule, { length }]) =>
    length > 1 ? `${rule} (${length})` : rule,
  )
  const more = named.length - MOST_RULES_NAMED
  return named.slice(0, MOST_RULES_NAMED).join(", ") + (more > 0 ? ` and ${more} more` : "")
}

/** A misspelt rule would pass for ever. A check that names no rules may have any. */
function idleTerms({ rules = [], criteria = [] }: Terms, results: Results): Array<string> {
  const run = results.rules ?? []
  if (results.run.steps.some(({ name, kind }) => kind === "check" && !run.some(({ step }) => step === name))) return []
  return [
    ...rules.filter((id) => !run.some(({ rule }) => rule === id)).map((id) => `the rule ${id}`),
    ...criteria.filter((id) => !run.some(({ wcag }) => wcag.includes(id))).map((id) => `WCAG ${id}`),
  ].map(
    (term) => `The gate names ${term}, which no check of this run tests. Check its spelling, and the recipe's checks.`,
  )
}

function judgeDefects(terms: Terms, results: Results): Judgement {
  const grounds = groundsOf(terms)
  if (grounds.length === 0) return { verdict: { passed: true, reason: "The gate is off (failOn: none)." } }
  const failing = results.defects.filter((defect) => counts(defect) && grounds.some(({ holds }) => holds(defect)))
  const passed = failing.length <= terms.maxDefects

  const noun = results.baseline ? "new violation" : "violation"
  const subject = failing.length > 1 ? `${failing.length} ${noun}s are` : `${failing.length || "No"} ${noun} is`
  const met = failing.length > 0 ? grounds.filter(({ holds }) => failing.some(holds)) : grounds
  const limit = terms.maxDefects > 0 ? `, and the limit is ${terms.maxDefects}` : ""
  const reason = `${subject} ${wordsOf(met)}${limit}${failing.length > 0 ? `: ${rulesIn(failing)}` : ""}.`
  return {
    verdict: { passed, reason, defects: passed ? [] : failing.map(({ id }) => id) },
    gaps: idleTerms(terms, results),
  }
}

export function verdictOf(terms: Terms, results: Results): Judgement {
  const ofDefects = judgeDefects(terms, results)
  const { misses, gaps } = judgePersonas(terms, results)
  const judged = gaps.length > 0 ? { ...ofDefects, gaps: [...(ofDefects.gaps ?? []), ...gaps] } : ofDefects
  if (misses.length === 0) return judged
  const { passed, reason, defects } = ofDefects.verdict ?? {}
  return { ...judged, verdict: { passed: false, reason: [...(passed ? [] : [reason]), ...misses].join(" "), defects } }
}
