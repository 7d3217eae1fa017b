import * as Effect from "effect/Effect"
import { audit } from "../audit.ts"
import { baselineInputs, changeOf } from "../baseline-flags.ts"
import { cacheFolderOf, cacheInputs } from "../cache-flags.ts"
import { defineCommand } from "../command.ts"
import { json, toggle } from "../flags.ts"
import { recipeInputs, recipeSource } from "../recipe-file.ts"
import { outputsOf, reportInputs } from "../reports.ts"
import { sharedStoreOf, storeInputs } from "../store-flag.ts"

const updateTranscripts = toggle("update-transcripts", "Write each view's transcript to its snapshot file")
const noWork = toggle("no-work", "Queue the run in --store, wait for workers to do it, then judge and report")

export const run = defineCommand({
  name: "run",
  description: "Audit a site as a recipe says",
  inputs: {
    ...recipeInputs,
    ...baselineInputs,
    updateTranscripts,
    ...reportInputs,
    ...cacheInputs,
    ...storeInputs,
    noWork,
    json,
  },
  examples: {
    "curbcut run": "Run curbcut.yaml",
    "curbcut run audit/shop.yaml --site https://preview.example.com": "Point a recipe at a preview",
    "curbcut run --update-baseline": "Accept today's defects, so that only new ones fail",
    "curbcut run --store postgres://curbcut@db/audits --no-work": "Leave the visits to workers",
  },
  run: Effect.fnUntraced(function* (inputs) {
    const source = {
      ...recipeSource(inputs),
      change: yield* changeOf(inputs),
      updatesTranscripts: inputs.updateTranscripts,
    }
    const sharing = { store: yield* sharedStoreOf(inputs), noWork: inputs.noWork }
    yield* audit(
      ({ startRun }, settings) =>
        startRun(source, { ...settings, ...sharing, cacheFolder: cacheFolderOf(inputs), ...outputsOf(inputs) }),
      inputs,
    )
  }),
})
