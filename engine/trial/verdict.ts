import type { Trial } from "../../schemas/explanation.ts"
import type { Defect, View } from "../../schemas/results.ts"
import type { Spot } from "../../schemas/step.ts"
import { ruleOf } from "../defects/reconcile.ts"
import type { Patched } from "./patching.ts"

/** What the checks made of one fresh load. */
export interface Reading {
  readonly view: Pick<View, "status" | "reason" | "omitted">
  readonly defects: ReadonlyArray<Defect>
}

interface Found extends Pick<Defect, "kind"> {
  readonly defect: string
  readonly rule: string
  readonly selector: string
}

export const findingsIn = ({ defects }: Reading): Array<Found> =>
  defects.flatMap((defect) =>
    defect.occurrences.map(({ selector }) => ({
      defect: defect.id,
      rule: ruleOf(defect),
      kind: defect.kind,
      selector,
    })),
  )

export const findingAt = (reading: Reading, spot: Spot): Found | undefined =>
  findingsIn(reading).find(({ defect, selector }) => defect === spot.defect && selector === spot.selector)

/**
 * Pairs each finding with the one that it was before the patch. A patch may change an element's component, and so its
 * defect's id, so they are paired by rule and element. One whose element is gone stands for any new one of its rule.
 */
function pair(before: ReadonlyArray<Found>, after: ReadonlyArray<Found>, moves: Patched["moves"]): Map<Found, Found> {
  const placeOf = ({ selector }: Found): string | null =>
    moves.has(selector) ? (moves.get(selector) ?? null) : selector
  const waiting = Map.groupBy(before, (each) => JSON.stringify([each.rule, placeOf(each)]))
  const pairs = new Map<Found, Found>()
  for (const isExact of [true, false]) {
    for (const each of after.filter((found) => !pairs.has(found))) {
      const alike = waiting.get(JSON.stringify([each.rule, isExact ? each.selector : null])) ?? []
      const [was] = alike.splice(
        Math.max(
          0,
          alike.findIndex(({ kind }) => kind === each.kind),
        ),
        1,
      )
      if (was) pairs.set(each, was)
    }
  }
  return pairs
}

const failed = (reason: string): Pick<Trial, "outcome" | "reason"> => ({ outcome: "failed", reason })

/** `spot` is a finding of `without`. */
export function verdictOf(
  spot: Spot,
  without: Reading,
  patched: Reading,
  { loss, moves }: Patched,
): Pick<Trial, "outcome" | "reason"> {
  if (loss) return failed(`It ${loss}.`)
  const [before, after] = [findingsIn(without), findingsIn(patched)]
  const pairs = pair(before, after, moves)
  const rule = findingAt(without, spot)?.rule
  // A violation that has become a matter for review is not cleared.
  if (pairs.values().some((was) => was.rule === rule && was.selector === spot.selector))
    return failed("The check still reports the element.")

  const added = after.filter(
    (each) => !pairs.has(each) || (each.kind === "violation" && pairs.get(each)?.kind === "review"),
  )
  if (added.length > 0) return failed(`It adds a defect: ${[...new Set(added.map((each) => each.rule))].join(", ")}.`)

  const isLessSeen = patched.view.omitted?.some((each) => !without.view.omitted?.includes(each))
  if (isLessSeen || (patched.view.status !== "audited" && patched.view.reason !== without.view.reason))
    return failed(`Not all checks could look at the patched page. ${patched.view.reason ?? ""}`.trim())

  const left = [...pairs.values()].filter(({ defect }) => defect === spot.defect).length
  const others = left === 1 ? "1 other element in this view needs" : `${left} other elements in this view need`
  const done = "On a fresh load it cleared this element, added no defect, and removed or hid nothing."
  return { outcome: "verified", reason: left > 0 ? `${done} ${others} the like.` : done }
}
