import path from "node:path"
import * as Argument from "effect/cli/Argument"
import * as Flag from "effect/cli/Flag"
import * as Option from "effect/Option"
import type { RecipeSource } from "../recipe/recipe.ts"
import { locateSite } from "./site.ts"

// The flags and arguments that several commands share.

export const DEFAULT_RECIPE = "curbcut.yaml"

export const toggle = (name: string, description: string): Flag.Flag<boolean> =>
  Flag.Boolean(name).pipe(Flag.withDescription(description), Flag.withDefault(false))

export const optional = <A>(flag: Flag.Flag<A>): Flag.Flag<A | undefined> =>
  flag.pipe(Flag.optional, Flag.map(Option.getOrUndefined))

/** An unset shell variable gives an empty word, which as a path would mean the working folder. */
const isGiven = (text: string): boolean => text.trim() !== ""
const expectedText = (): string => "a value that is not empty"

export const textFlag = (name: string, metavar: string, description: string): Flag.Flag<string> =>
  Flag.String(name).pipe(
    Flag.withMetavar(metavar),
    Flag.withDescription(description),
    Flag.filter(isGiven, expectedText),
  )

export const textArgument = (name: string, description: string): Argument.Argument<string> =>
  Argument.String(name).pipe(Argument.withDescription(description), Argument.filter(isGiven, expectedText))

export const json: Flag.Flag<boolean> = toggle("json", "Print the result as JSON, and nothing else, on standard output")

export const out: Flag.Flag<string> = textFlag("out", "DIR", "The folder for results.json and the reports").pipe(
  Flag.withDefault("curbcut-report"),
)

export const recipeFlags = {
  recipe: textArgument("recipe", "The recipe's file").pipe(Argument.withDefault(DEFAULT_RECIPE)),
  site: optional(textFlag("site", "ADDRESS|PATH", "Use this site in place of the recipe's, such as a preview")),
}

export function recipeSource({ recipe, site }: { recipe: string; site?: string | undefined }): RecipeSource {
  const file = path.resolve(recipe)
  return site === undefined ? { file } : { file, site: locateSite(site).location }
}
