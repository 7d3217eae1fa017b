import type { Defect, Settlement } from "../../schemas/results.ts"

// One fault is one defect, though two checks see it: what the checks of one view say of each other's findings.

/** A finding, as other checks name it. `rule` is STEP/RULE. */
export interface Spot {
  readonly rule: string
  readonly selector: string
}

export type Claim =
  /** The step `by` has proved that the finding is no fault. */
  | (Spot & { readonly by: string; readonly reason: string })
  /** The finding is the same fault as that of these rules on its element. */
  | (Spot & { readonly by: string; readonly sameAs: ReadonlyArray<string> })

export interface Reconciled {
  readonly stands: (spot: Spot) => boolean
  readonly settled: Array<Settlement>
}

export const ruleOf = ({ step, rule }: Pick<Defect, "step" | "rule">): string => `${step}/${rule}`

const keyOf = ({ rule, selector }: Spot): string => `${rule}\n${selector}`

export function reconcile(defects: ReadonlyArray<Defect>, claims: ReadonlyArray<Claim>): Reconciled {
  if (claims.length === 0) return { stands: () => true, settled: [] }
  const standing = new Map<string, Defect["kind"]>()
  for (const defect of defects)
    for (const { selector } of defect.occurrences) standing.set(keyOf({ rule: ruleOf(defect), selector }), defect.kind)

  const settled = new Map<string, Settlement & { selectors: Array<string> }>()
  function settle({ rule, selector }: Spot, by: string, reason: string): void {
    const kind = standing.get(keyOf({ rule, selector }))
    if (kind === undefined) return
    standing.delete(keyOf({ rule, selector }))
    const group = [rule, kind, by, reason].join("\n")
    const settlement = settled.get(group) ?? { rule, kind, by, reason, selectors: [] }
    settlement.selectors.push(selector)
    settled.set(group, settlement)
  }

  for (const claim of claims) if ("reason" in claim) settle(claim, claim.by, claim.reason)
  for (const claim of claims) {
    if (!("sameAs" in claim)) continue
    const twins = claim.sameAs.map((rule) => ({ rule, selector: claim.selector }))
    const kinds = twins.flatMap((twin) => standing.get(keyOf(twin)) ?? [])
    const own = standing.get(keyOf(claim))
    if (own === undefined || kinds.length === 0) continue
    // The other step's finding is kept where it says as much, so that adding a step leaves a baseline's entries known.
    if (own === "review" || kinds.includes("violation")) standing.delete(keyOf(claim))
    // A twin in the same step is a wider rule, which one failed part of it does not decide.
    else
      for (const twin of twins.filter(({ rule }) => !rule.startsWith(`${claim.by}/`)))
        settle(twin, claim.by, `It is a violation, reported as ${claim.rule}.`)
  }
  return { stands: (spot) => standing.has(keyOf(spot)), settled: [...settled.values()] }
}

/** The defects without the findings that have fallen. */
export const standingOf = (defects: ReadonlyArray<Defect>, { stands }: Reconciled): Array<Defect> =>
  defects
    .map((defect) => ({
      ...defect,
      occurrences: defect.occurrences.filter(({ selector }) => stands({ rule: ruleOf(defect), selector })),
    }))
    .filter(({ occurrences }) => occurrences.length > 0)
