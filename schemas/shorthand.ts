import type { JsonSchema } from "./step.ts"

export const propertiesOf = (schema: JsonSchema | undefined): Readonly<Record<string, JsonSchema>> =>
  (schema?.properties ?? {}) as Record<string, JsonSchema>

export interface Shorthand {
  readonly name: string
  readonly schema: JsonSchema
  /** A single value then stands for a list of one. */
  readonly takesList: boolean
}

/** The option that a step's or an action's shorthand names, if its schema defines it. */
export function shorthandOf(owner: {
  readonly options?: JsonSchema
  readonly shorthand?: string
}): Shorthand | undefined {
  const found = Object.entries(propertiesOf(owner.options)).find(([name]) => name === owner.shorthand)
  return found && { name: found[0], schema: found[1], takesList: found[1].type === "array" }
}
