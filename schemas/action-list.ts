import { ACTION_REF } from "./recipe.ts"
import type { ActionCall } from "./step.ts"

// The options that steps with a list of actions share.

export const actionsSchema = { type: "array", items: { $ref: ACTION_REF }, minItems: 1 } as const

export const namesSchema = { type: "array", items: { type: "string", minLength: 1 }, minItems: 1 } as const

/** The options that make up an `Audience`. */
export const audienceProperties = {
  devices: { ...namesSchema, description: "Only on these devices of the recipe." },
  users: { ...namesSchema, description: "Only as these users of the recipe." },
} as const

/** Parts the `storage` actions at the head of a list, which go before the page is loaded, from the rest. */
export function splitAtLoad(actions: ReadonlyArray<ActionCall>): [early: Array<ActionCall>, late: Array<ActionCall>] {
  const first = actions.findIndex((action) => !("storage" in action))
  const end = first === -1 ? actions.length : first
  return [actions.slice(0, end), actions.slice(end)]
}
