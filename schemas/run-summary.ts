import type { Results, RunSummary } from "./results.ts"

/** What the history keeps at hand of a run. Known and waived violations count too: they are still on the site. */
export function summaryOf({ run, status, gate, coverage, defects }: Results): RunSummary {
  const violations = { minor: 0, moderate: 0, serious: 0, critical: 0 }
  for (const { kind, impact, unscripted } of defects) if (kind === "violation" && !unscripted) violations[impact]++
  const { id, startedAt, note } = run
  return { id, startedAt, note, status, passed: gate.passed, views: coverage.audited + coverage.partial, violations }
}
