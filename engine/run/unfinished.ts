import * as Effect from "effect/Effect"
import { pathToFileURL } from "node:url"
import type { Results } from "../../schemas/results.ts"
import { callStepIn } from "../calls/call.ts"
import { withPlaces } from "../history/context.ts"
import { stepsOf, type Recipe } from "../recipe/recipe.ts"
import { secretsOf } from "../secrets/of-recipe.ts"
import { redact } from "../secrets/redact.ts"
import { withoutCredentials } from "../site/address.ts"
import type { StoredRun } from "../store/runs.ts"
import { VERSION } from "../version.ts"
import { coverageOf } from "./coverage.ts"
import { messagingOf } from "./outputs.ts"
import type { RunSettings } from "./request.ts"

const emptyResults = ({ id, startedAt }: StoredRun, { name, standard }: Recipe, site: URL, error: string): Results => ({
  format: 1,
  status: "failed",
  error,
  run: { id, name, site: site.href, standard, startedAt, finishedAt: new Date().toISOString(), steps: [] },
  versions: { curbcut: VERSION },
  gate: { passed: false, verdicts: [] },
  coverage: coverageOf([]),
  gaps: [],
  notices: [],
  devices: [],
  views: [],
  defects: [],
  journeys: [],
})

/** Tells the output steps of a run that has ended with no results. Nobody reads the log of a run at night. */
export const tellUnfinished = Effect.fnUntraced(function* (
  recipe: Recipe,
  stored: StoredRun,
  { stateFolder, onNotice = () => {} }: RunSettings,
  { message }: { readonly message: string },
) {
  const secrets = secretsOf(recipe, process.env)
  const start = "url" in recipe.site ? withoutCredentials(new URL(recipe.site.url)) : pathToFileURL(recipe.site.root)
  // What follows the first line, such as an application's output, is for the log alone.
  const [error = ""] = message.split("\n")
  const results = redact(secrets, withPlaces(emptyResults(stored, recipe, start, error), stored, recipe.site))
  for (const planned of stepsOf(recipe, "output")) {
    const { step, options } = planned
    if (!step.unfinished) continue
    const context = { results, ...messagingOf(recipe, step.name, stateFolder) }
    yield* callStepIn({ site: { start }, recipe, secrets, notices: [] }, planned, (base) =>
      step.unfinished?.(options, { ...base, ...context }),
    ).pipe(Effect.catch((fault) => Effect.sync(() => onNotice(fault.message))))
  }
})
