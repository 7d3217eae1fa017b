import * as Effect from "effect/Effect"
import { audit } from "../audit.ts"
import { cacheFolderOf, cacheInputs } from "../cache-flags.ts"
import { defineCommand } from "../command.ts"
import { json, textFlag, toggle } from "../flags.ts"
import { sharedStoreOf, storeInputs } from "../store-flag.ts"

export const resume = defineCommand({
  name: "resume",
  description: "Continue this folder's latest unfinished run",
  inputs: {
    run: textFlag("run", "ID", "Continue the run with this id, and not the latest"),
    ...cacheInputs,
    ...storeInputs,
    work: toggle("work", "Do visits here too, though the run was started with --no-work"),
    json,
  },
  examples: { "curbcut resume": "Go on after Ctrl-C, a kill or a restart" },
  run: Effect.fnUntraced(function* (inputs) {
    const sharing = { store: yield* sharedStoreOf(inputs), noWork: inputs.work ? false : undefined }
    yield* audit(
      ({ resumeRun }, settings) =>
        resumeRun({ ...settings, ...sharing, cacheFolder: cacheFolderOf(inputs) }, inputs.run),
      inputs,
    )
  }),
})
