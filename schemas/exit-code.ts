import type { Results } from "./results.ts"

export const EXIT = { passed: 0, error: 1, gateFailed: 2, incomplete: 3 } as const
export type ExitCode = (typeof EXIT)[keyof typeof EXIT]

/** The verdict that each code stands for, as reports and the list of runs give it. */
export const VERDICT_TITLES: Readonly<Record<ExitCode, string>> = {
  [EXIT.passed]: "Passed",
  [EXIT.error]: "The run broke off",
  [EXIT.gateFailed]: "Gate failed",
  [EXIT.incomplete]: "Incomplete",
}

export function exitCode({ status, gate }: Pick<Results, "status" | "gate">): ExitCode {
  if (status === "failed") return EXIT.error
  if (!gate.passed) return EXIT.gateFailed
  return status === "incomplete" ? EXIT.incomplete : EXIT.passed
}
