import type { JSONSchema } from "json-schema-to-ts"
import type { OptionsOf } from "../../schemas/options.ts"
import type * as Steps from "../../schemas/step.ts"

/**
 * What `run` is given for a schema. A step with no schema takes no options. That is tested first, or TypeScript 5 would
 * work out the options of every possible schema, and give up.
 */
type Given<Schema> = JSONSchema extends Schema
  ? Record<string, never>
  : Schema extends JSONSchema
    ? OptionsOf<Schema>
    : never

type StepTaking<Options> =
  | Steps.AccessStep<Options>
  | Steps.SourceStep<Options>
  | Steps.VariantStep<Options>
  | Steps.CheckStep<Options>
  | Steps.JourneyStep<Options>
  | Steps.JudgeStep<Options>
  | Steps.OutputStep<Options>

export type StepDefinition<Schema> = { readonly options?: Schema } & StepTaking<Given<NoInfer<Schema>>>
export type ActionDefinition<Schema> = { readonly options?: Schema } & Steps.Action<Given<NoInfer<Schema>>>

/** Each type parameter is a list of schemas: one for each step, or each action. */
export interface PluginDefinition<
  OfSteps extends ReadonlyArray<unknown>,
  OfActions extends ReadonlyArray<unknown>,
> extends Omit<Steps.Plugin, "steps" | "actions"> {
  readonly steps?: { readonly [Index in keyof OfSteps]: StepDefinition<OfSteps[Index]> }
  readonly actions?: { readonly [Index in keyof OfActions]: ActionDefinition<OfActions[Index]> }
}

/** Types a plugin: each step's context by its kind, and its options by its schema. It gives back its argument. */
export function definePlugin<
  const OfSteps extends ReadonlyArray<unknown>,
  const OfActions extends ReadonlyArray<unknown>,
>(plugin: PluginDefinition<OfSteps, OfActions>): Steps.Plugin {
  return plugin as Steps.Plugin
}

/** The same for a step that has a file of its own. */
export function defineStep<const Schema>(step: StepDefinition<Schema>): StepDefinition<Schema> {
  return step
}
