import * as Effect from "effect/Effect"
import { DEFAULT_BASELINE, IMPACTS, STANDARDS } from "../../../schemas/vocabulary.ts"
import { refuse } from "../../errors.ts"
import { audit } from "../audit.ts"
import { baselineInputs, changeOf } from "../baseline-flags.ts"
import { cacheFolderOf, cacheInputs } from "../cache-flags.ts"
import { defineCommand } from "../command.ts"
import { argument, choiceFlag, countFlag, json, textFlag, toggle } from "../flags.ts"
import { outputsOf, reportInputs } from "../reports.ts"
import { scanRecipe } from "../scan-recipe.ts"
import { findTarget } from "../scan-target.ts"
import { sharedStoreOf, storeInputs } from "../store-flag.ts"
import { faultOfViews, viewInputs } from "../view-flags.ts"

const castFor = Effect.fnUntraced(function* (model: string) {
  const all = (yield* Effect.promise(() => import("../../personas/folder.ts"))).listPersonas(process.cwd())
  const own = all.filter(({ file }) => file !== undefined)
  return { model, names: (own.length > 0 ? own : all).map(({ name }) => name) }
})

export const scan = defineCommand({
  name: "scan",
  description: "Audit an address, an HTML file or a folder, with no recipe",
  inputs: {
    site: argument("site", "An address, an HTML file, or a folder, which stands for every HTML file in it"),
    crawl: toggle("crawl", "Start at the site's first page, and follow its links"),
    maxPages: countFlag("max-pages", "The most pages to crawl. Implies --crawl"),
    failOn: choiceFlag("fail-on", [...IMPACTS, "none"], "The mildest impact that fails the run, by default serious"),
    standard: choiceFlag("standard", STANDARDS, "The rules to apply, by default wcag22aa"),
    baseline: textFlag("baseline", "FILE", "Fail only on defects that this file does not know"),
    personas: textFlag("personas", "MODEL", "Have this model try each persona in personas/, or else the built-in ones"),
    ...baselineInputs,
    explain: textFlag("explain", "MODEL", "Have provider/model explain the top violations, and try its patches"),
    ...viewInputs,
    ...reportInputs,
    ...cacheInputs,
    ...storeInputs,
    json,
  },
  examples: {
    "curbcut scan example.com": "Audit one page",
    "curbcut scan localhost:3000 --max-pages 50 --fail-on critical": "Crawl a development server",
    "curbcut scan dist": "Audit every page of a built site",
    "curbcut scan example.com --device iphone --open '#menu'": "Audit a phone's page, and its open menu",
  },
  run: Effect.fnUntraced(function* (inputs) {
    const fault = faultOfViews(inputs)
    if (fault !== undefined) return yield* refuse(fault)
    const change = yield* changeOf(inputs)
    const cast = inputs.personas === undefined ? undefined : yield* castFor(inputs.personas)
    const choices = { ...inputs, cast, baseline: inputs.baseline ?? (change && DEFAULT_BASELINE) }
    const source = {
      inline: scanRecipe(yield* findTarget(inputs.site, inputs), choices),
      folder: process.cwd(),
      change,
    }
    const store = yield* sharedStoreOf(inputs)
    yield* audit(
      ({ startRun }, settings) =>
        startRun(source, { ...settings, store, cacheFolder: cacheFolderOf(inputs), ...outputsOf(inputs) }),
      {
        json: inputs.json,
        show: inputs.show,
        everyDefect: true,
      },
    )
  }),
})
