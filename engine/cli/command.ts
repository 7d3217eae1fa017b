import { Console } from "node:console"
import * as Command from "effect/cli/Command"
import type * as Effect from "effect/Effect"
import type { CurbcutError } from "../errors.ts"
import type { RecipeError } from "../recipe/problems.ts"
import type { Wiring } from "./wiring.ts"

// `effect/cli` is marked unstable, so only this file, flags.ts and command-line.ts import it.

/** Its message is printed, and the exit code is 1. */
export type Failure = CurbcutError | RecipeError

export type Inputs<Declared extends Command.Command.Config> = Command.Command.Config.Infer<Declared>

interface Definition<Declared extends Command.Command.Config> {
  readonly name: string
  readonly description: string
  /** Arguments and flags, from flags.ts. */
  readonly inputs: Declared
  /** Each command line, and what it does. */
  readonly examples: Readonly<Record<string, string>>
  readonly run: (inputs: Inputs<Declared>) => Effect.Effect<void, Failure, Wiring>
}

export function defineCommand<const Declared extends Command.Command.Config>(
  definition: Definition<Declared>,
): Command.Command<string, Inputs<Declared>, object, Failure, Wiring> {
  const examples = Object.entries(definition.examples).map(([command, description]) => ({ command, description }))
  function handle(inputs: Inputs<Declared>): Effect.Effect<void, Failure, Wiring> {
    // Standard output is for the result, so whatever a plugin logs goes to standard error.
    Object.assign(console, new Console(process.stderr))
    return definition.run(inputs)
  }
  return Command.make(definition.name, definition.inputs, handle).pipe(
    Command.withDescription(definition.description),
    Command.withExamples(examples),
  )
}

type Defined<Input> = Command.Command<string, Input, object, Failure, Wiring>

/** `parent` still runs when it is given alone. */
export const withSubcommand = <Input, Own extends ReadonlyArray<unknown>>(
  parent: Defined<Input>,
  ...children: { readonly [Index in keyof Own]: Defined<Own[Index]> }
): Defined<Input> => Command.withSubcommands(parent, children) as Defined<Input>
