import type { Fault } from "../../../schemas/rule.ts"
import type { Layout, Placed } from "./layout.ts"

/** What a rule makes of one document. */
export interface Outcome {
  /** It found something to test. */
  readonly applies: boolean
  readonly faults: ReadonlyArray<Fault>
}

export interface Blame extends Omit<Fault, "element"> {
  readonly culprit: Placed
}

/** One fault for each element: its first violation, or else its first review. */
export function faultsOf({ scope }: Layout, blames: ReadonlyArray<Blame>): Array<Fault> {
  return Array.from(Map.groupBy(blames, ({ culprit }) => culprit).values(), (all) => {
    const { culprit, ...fault } = all.find(({ kind }) => kind === "violation") ?? (all[0] as Blame)
    return { ...fault, element: scope.ref(culprit.element) }
  })
}

/** A violation, unless there is an excuse that a person must weigh. */
export const verdictOf = (seen: string, excuse: string | undefined): Pick<Fault, "kind" | "message"> =>
  excuse === undefined
    ? { kind: "violation", message: `${seen}.` }
    : { kind: "review", message: `${seen}. That may be meant: ${excuse}.` }
