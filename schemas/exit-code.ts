import type { Results } from "./results.ts"

export const EXIT = { passed: 0, error: 1, gateFailed: 2, incomplete: 3 } as const
export type ExitCode = (typeof EXIT)[keyof typeof EXIT]

export function exitCode({ status, gate }: Pick<Results, "status" | "gate">): ExitCode {
  if (status === "failed") return EXIT.error
  if (!gate.passed) return EXIT.gateFailed
  return status === "incomplete" ? EXIT.incomplete : EXIT.passed
}
