import * as Effect from "effect/Effect"
import type { BaselineChange } from "../../schemas/step.ts"
import { CurbcutError } from "../errors.ts"
import { toggle } from "./flags.ts"

export const baselineInputs = {
  updateBaseline: toggle("update-baseline", "Accept today's defects as known, and write the baseline"),
  pruneBaseline: toggle("prune-baseline", "Remove what is fixed from the baseline, and add nothing"),
}

export function changeOf({
  updateBaseline,
  pruneBaseline,
}: Record<keyof typeof baselineInputs, boolean>): Effect.Effect<BaselineChange | undefined, CurbcutError> {
  if (!(updateBaseline && pruneBaseline))
    return Effect.succeed(updateBaseline ? "update" : pruneBaseline ? "prune" : undefined)
  const message = "Give --update-baseline or --prune-baseline, not both. An update removes what is fixed, too."
  return Effect.fail(new CurbcutError({ message }))
}
