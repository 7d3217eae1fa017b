import type { Action, ActionCall } from "../../schemas/step.ts"
import { checkOptions, readCall } from "./calls.ts"
import type { Recipe } from "./recipe.ts"
import { asWritten, dataOf, lineOf, placeOf, valueOf } from "./value.ts"

export interface PreparedAction {
  readonly action: Action
  /** Valid, with the shorthand expanded and defaults filled in. */
  readonly options: unknown
  /** The options as the recipe gives them, with nothing from the environment. */
  readonly written: unknown
  /** `FILE:LINE`, for a call that a recipe spells out. */
  readonly where?: string
}

/** Throws for a bad call, which only a step's own code can make: those in a recipe were checked when it loaded. */
export function prepareAction(recipe: Pick<Recipe, "actions" | "reporters">, call: ActionCall): PreparedAction {
  const faults: Array<string> = []
  const checking = { ...recipe, report: (message: string): void => void faults.push(message) }
  const read = readCall(valueOf(call), "action", recipe.actions, checking)
  const options = read && checkOptions(read, checking)
  if (!read || !options || faults.length > 0) throw new Error(faults.join(" "))

  const place = placeOf(call)
  const action = read.callee
  if (!place) return { action, options: dataOf(options), written: dataOf(options) }
  const written = (asWritten(call) as ActionCall)[action.name]
  // The recipe's own objects are passed on, so that the actions nested in them keep their lines too.
  return { action, options: call[action.name], written, where: lineOf(place) }
}
