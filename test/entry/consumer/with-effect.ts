// A stranger's code, with an Effect of its own.
import { run } from "curbcut/effect"
import * as Effect from "effect/Effect"

const lines: Effect.Effect<Array<string>, { readonly _tag: "CurbcutError" }> = run("missing.yaml").pipe(
  Effect.map(({ files }) => [...files]),
  Effect.catchTag("RecipeError", ({ problems }) => Effect.succeed(problems.map(({ message }) => message))),
)

console.log((await Effect.runPromise(lines)).join("\n"))
