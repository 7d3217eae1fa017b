import * as Effect from "effect/Effect"
import { CurbcutError } from "../errors.ts"
import { readFiles } from "../recipe/files.ts"
import { Problems, type RecipeError } from "../recipe/problems.ts"
import type { Schedule } from "../recipe/recipe.ts"
import { resolveSettings } from "../recipe/settings.ts"
import { variablesFrom } from "../recipe/variables.ts"

/** A recipe's schedule as it is now. No plugin is loaded: Node would keep its first version, or its first error. */
export const readSchedule = Effect.fnUntraced(function* (
  file: string,
): Effect.fn.Return<Schedule, RecipeError | CurbcutError> {
  const problems = new Problems()
  const { expand } = variablesFrom(process.env, problems.report)
  const files = readFiles({ file }, expand, problems.report)
  const settings = files && resolveSettings(files, expand, problems.report)
  if (problems.any) return yield* problems.toError()
  const message = `${file} has no schedule. Add one, such as: schedule: { cron: "0 2 * * *", timeZone: Europe/London }`
  return settings?.schedule ?? (yield* new CurbcutError({ message }))
})
