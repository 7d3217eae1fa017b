import type { Finding } from "../../schemas/step.ts"
import { idOf } from "../ids.ts"

/** The findings that one fix would mend have one id: one fault of one rule, in one component. */
export function defectId(
  step: string,
  { rule, kind = "violation", cause = "", groupBy }: Finding,
  component: string,
): string {
  return idOf(step, rule, kind, cause, groupBy === "cause" ? "" : component)
}
