import { counted } from "../../schemas/count.ts"
import type { Defect, Occurrence, Results, View } from "../../schemas/results.ts"
import { IMPACTS, type Impact } from "../../schemas/vocabulary.ts"

export type ViewOf = (id: string) => View

export function indexViews({ views }: Results): ViewOf {
  const byId = new Map(views.map((view) => [view.id, view]))
  return (id) => {
    const view = byId.get(id)
    if (!view) throw new Error(`A defect names the view ${id}, which the results do not list.`)
    return view
  }
}

/** Keeps the order of the results, which rank defects by impact and then by reach. */
export const ofKind = ({ defects }: Results, kind: Defect["kind"]): Array<Defect> =>
  defects.filter((defect) => defect.kind === kind)

export function countByImpact(defects: ReadonlyArray<Defect>): Array<{ impact: Impact; count: number }> {
  return IMPACTS.toReversed().map((impact) => ({
    impact,
    count: defects.filter((defect) => defect.impact === impact).length,
  }))
}

export function reachOf({ occurrences }: Defect, viewOf: ViewOf): string {
  const pages = new Set(occurrences.map(({ view }) => viewOf(view).url))
  return `${counted(occurrences.length, "occurrence")} on ${counted(pages.size, "page")}`
}

/** The occurrence that stands for the defect: of those that most need mending, the one that its evidence shows. */
export function exampleOf({ evidence, occurrences }: Defect): Occurrence | undefined {
  const standing = occurrences.filter(({ waiver }) => !waiver)
  const fresh = standing.filter(({ baseline }) => baseline === "new")
  const scripted = standing.filter(({ unscripted }) => !unscripted)
  const candidates = [fresh, scripted, standing].find((some) => some.length > 0) ?? occurrences
  const shown = candidates.find(({ view, selector }) => view === evidence?.view && selector === evidence.selector)
  return shown ?? candidates[0]
}

/** The ids of the defects that fail the gate. */
export const failingIds = ({ gate }: Results): Set<string> =>
  new Set(gate.verdicts.flatMap(({ passed, defects }) => (passed ? [] : defects)))
