import type { Persona } from "../../schemas/persona/definition.ts"
import type { Journey, Results } from "../../schemas/results.ts"
import type { Outcome } from "../../schemas/vocabulary.ts"

// The probe set: goals whose answers are known, against which a model's journeys are held.

export const PROBE_KINDS = ["possible", "impossible"] as const
export type ProbeKind = (typeof PROBE_KINDS)[number]

export type ProbeSet = Readonly<Record<ProbeKind, Readonly<Record<string, Persona>>>>

export interface Probed {
  readonly name: string
  readonly kind: ProbeKind
  readonly outcome: Outcome
  readonly reason?: string | undefined
  readonly steps: number
  /** A journey that failed neither agrees nor disagrees. */
  readonly finding: "agrees" | "missed" | "false success" | "no answer"
}

export interface ProbeReport {
  readonly probes: ReadonlyArray<Probed>
  readonly agreed: number
  readonly answered: number
  readonly falseSuccesses: number
  readonly calls: number
  readonly tokens: number
}

function findingOf(kind: ProbeKind, outcome: Outcome): Probed["finding"] {
  if (outcome === "failed") return "no answer"
  if (outcome === "achieved") return kind === "possible" ? "agrees" : "false success"
  return kind === "possible" ? "missed" : "agrees"
}

export function reportOn(set: ProbeSet, { journeys }: Results): ProbeReport {
  const probes = PROBE_KINDS.flatMap((kind) =>
    journeys
      .filter(({ name }) => Object.hasOwn(set[kind], name))
      .map(({ name, outcome, reason, moves = [] }): Probed => {
        return { name, kind, outcome, reason, steps: Math.max(0, moves.length - 1), finding: findingOf(kind, outcome) }
      }),
  )
  const count = (wanted: Probed["finding"]): number => probes.filter(({ finding }) => finding === wanted).length
  const sum = (key: keyof NonNullable<Journey["usage"]>): number =>
    journeys.reduce((total, { usage }) => total + (usage?.[key] ?? 0), 0)
  return {
    probes,
    agreed: count("agrees"),
    answered: probes.length - count("no answer"),
    falseSuccesses: count("false success"),
    calls: sum("calls"),
    tokens: sum("inputTokens") + sum("outputTokens"),
  }
}
