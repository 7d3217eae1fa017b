import * as Effect from "effect/Effect"
import { pageMatcher } from "../../schemas/page-pattern.ts"
import type { Defect, PastDefect, Results } from "../../schemas/results.ts"
import { CurbcutError } from "../errors.ts"
import { suggest } from "../recipe/suggest.ts"

/** An empty list lets everything through. */
export type Filter = Omit<NonNullable<Results["filter"]>, "of">

/** Whether an address, absolute or relative to the site, is one of the filter's pages. */
function pageTest({ run, views }: Results, pages: Filter["pages"]): (address: string) => boolean {
  // The port on which a folder was served is known only from its views.
  const site = URL.parse(run.site) ?? new URL("/", URL.parse(views[0]?.url ?? "") ?? "http://127.0.0.1")
  const matches = pageMatcher(pages, site)
  return (address) => {
    const url = URL.parse(address, site.href)
    return url !== null && matches(url)
  }
}

/** A slip of the keyboard would otherwise give a report with nothing in it. */
function mistakeIn(results: Results, { rules, pages }: Filter): string | undefined {
  const { defects, baseline, views, run } = results
  const named = [results.rules ?? [], defects, baseline?.fixed ?? [], baseline?.notChecked ?? []].flat()
  const known = new Set(named.map(({ rule }) => rule))
  const rule = rules.find((each) => !known.has(each))
  if (rule !== undefined) return `The run ${run.id} has no rule "${rule}".${suggest(rule, [...known])}`
  const page = pages.find((pattern) => !views.map(({ url }) => url).some(pageTest(results, [pattern])))
  if (page === undefined) return undefined
  return `The run ${run.id} has no page that matches "${page}". Give a path or a pattern, such as /products/**.`
}

function onViews(defect: Defect, views: ReadonlySet<string>): Array<Defect> {
  const occurrences = defect.occurrences.filter(({ view }) => views.has(view))
  if (occurrences.length === 0) return []
  const standing = occurrences.filter(({ waiver }) => !waiver)
  const isKnownHere = defect.baseline === "new" && !standing.some(({ baseline }) => baseline === "new")
  return [
    {
      ...defect,
      occurrences,
      baseline: isKnownHere ? "known" : defect.baseline,
      waiver: standing.length === 0 ? occurrences[0]?.waiver : undefined,
    },
  ]
}

function narrow(results: Results, filter: Filter): Results {
  const { rules, impacts, pages } = filter
  const isOnPages = pages.length > 0 ? pageTest(results, pages) : () => true
  const hasRule = ({ rule }: { readonly rule: string }): boolean => rules.length === 0 || rules.includes(rule)
  const isWanted = (defect: Defect | PastDefect): boolean =>
    hasRule(defect) && (impacts.length === 0 || impacts.includes(defect.impact))
  const past = (all: ReadonlyArray<PastDefect>): Array<PastDefect> =>
    all.filter((defect) => isWanted(defect) && (pages.length === 0 || defect.pages.some(isOnPages)))

  const views = new Set(results.views.filter(({ url }) => isOnPages(url)).map(({ id }) => id))
  const defects = results.defects.filter(isWanted).flatMap((defect) => onViews(defect, views))
  const ids = new Set(defects.map(({ id }) => id))
  const rulesOf = (some: ReadonlyArray<Defect>): Set<string> => new Set(some.map(({ rule }) => rule))
  // A rule whose defects are all filtered out must not look as if it had passed.
  const hidden = rulesOf(results.defects).difference(rulesOf(defects))
  const { baseline, gate } = results
  return {
    ...results,
    filter: { ...filter, of: results.defects.length },
    gate: {
      ...gate,
      verdicts: gate.verdicts.map((verdict) => ({ ...verdict, defects: verdict.defects.filter((id) => ids.has(id)) })),
    },
    defects,
    rules: results.rules?.filter((each) => hasRule(each) && !hidden.has(each.rule)),
    baseline: baseline && { ...baseline, fixed: past(baseline.fixed), notChecked: past(baseline.notChecked) },
    explanations: results.explanations?.filter(({ defect }) => ids.has(defect)),
    history: undefined,
  }
}

/** The results with only the defects that the filter names. Their status, gate and coverage stay the whole run's. */
export function filterResults(results: Results, filter: Filter): Effect.Effect<Results, CurbcutError> {
  if (Object.values(filter).every((values) => values.length === 0)) return Effect.succeed(results)
  const message = mistakeIn(results, filter)
  return message === undefined ? Effect.succeed(narrow(results, filter)) : Effect.fail(new CurbcutError({ message }))
}
