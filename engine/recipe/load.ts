import path from "node:path"
import * as Effect from "effect/Effect"
import type { Plugin } from "../../schemas/step.ts"
import { secretOptionsOf } from "../secrets/of-recipe.ts"
import { checkOptions } from "./calls.ts"
import { readFiles, type ReadText, type RecipeFile } from "./files.ts"
import { fingerprintOf } from "./fingerprint.ts"
import { overPersona } from "./personas.ts"
import { loadCatalogue, type PluginEntry } from "./plugins.ts"
import { Problems, type RecipeError, type Report } from "./problems.ts"
import type { PlannedStep, Recipe, RecipeSource, SiteSource } from "./recipe.ts"
import { pluginEntries, resolveSettings } from "./settings.ts"
import { withoutServe } from "./serve.ts"
import { isOnOriginOf, moveAddresses, resolveSite } from "./site.ts"
import { listSteps, verifySteps } from "./steps.ts"
import { dataOf, isText, type MapValue, type Value } from "./value.ts"
import { variablesFrom, type Environment, type Expand } from "./variables.ts"

/** A recipe that a worker has been handed. No file is read for it, and its plugins are the worker's own. */
export interface Handed {
  readonly root: MapValue
  readonly plugins: ReadonlyArray<PluginEntry>
  /** The faults of a step whose options are valid. It is asked before the step has a say. */
  readonly vet: (planned: PlannedStep) => ReadonlyArray<string>
  /** Throws a sentence for a model that may not be asked. */
  readonly vetModel: (name: string) => void
}

/** For a recipe whose author may not use every file or step. */
export interface Oversight {
  /** Reads the recipe, its bases and its personas. */
  readonly read: ReadText
  readonly vet: Handed["vet"]
}

/** Reads and checks a recipe, and fails with all its problems at once. It makes no request and loads no browser. */
export const loadRecipe = Effect.fnUntraced(function* (
  source: RecipeSource,
  builtIns: Plugin,
  env: Environment,
  handed?: Handed,
  oversight?: Oversight,
): Effect.fn.Return<Recipe, RecipeError> {
  const problems = new Problems()
  const { report } = problems
  const variables = variablesFrom(env, report)
  const expand: Expand = "file" in source || handed ? variables.expand : (value) => value
  const folder = "file" in source ? path.dirname(source.file) : source.folder

  const files = handed ? [{ root: handed.root, folder }] : readFiles(source, expand, report, oversight?.read)
  if (files === undefined) return yield* problems.toError()

  const replacement = "file" in source ? source.site : undefined
  const site =
    replacement === undefined ? ownSite(files, expand, report) : resolveSite({ content: replacement }, folder, report)
  const replaced = replacement === undefined ? undefined : replacedSite(files, env)
  // A preview is up already, so neither `serve` nor its variables are needed.
  const isElsewhere = replacement !== undefined && !isOnOriginOf(replaced, replacement)
  const settings = resolveSettings(isElsewhere ? files.map(withoutServe) : files, expand, report)
  if (settings?.serve && site && "root" in site) {
    const advice = "Give the address at which the command answers, or remove serve: Curbcut serves a folder itself."
    report(`The recipe has serve, but its site is a folder or a file. ${advice}`, writtenSite(files)?.site.place)
  }

  const catalogue = yield* loadCatalogue(builtIns, handed?.plugins ?? pluginEntries(files, expand), report)
  const checking = { ...catalogue, report }
  const steps = listSteps(files, checking, expand).map((step) => {
    const own = expand(step.options, "steps")
    // The submitter has laid a worker's options over their persona already.
    const expanded = handed ? own : overPersona({ ...step, options: own }, variables.expand, report, oversight?.read)
    const options = site ? moveAddresses(expanded, replaced, site) : expanded
    return { ...step, options: checkOptions({ ...step, options }, checking) }
  })
  const asPlanned = steps.map(({ callee, options }) => ({ step: callee, options: dataOf(options), folder }))
  for (const [, secret] of secretOptionsOf(asPlanned)) problems.conceal(secret)
  if (problems.any || settings === undefined || site === undefined) return yield* problems.toError()
  const planned = steps.map((step): PlannedStep => ({
    step: step.callee,
    options: dataOf(step.options),
    written: step.options,
    folder: step.folder,
    isPlugin: !builtIns.steps?.includes(step.callee),
  }))
  for (const fault of planned.flatMap((each) => (handed ?? oversight)?.vet(each) ?? [])) report(fault)
  if (!problems.any) yield* Effect.promise(() => verifySteps(steps, source, report, handed?.vetModel))
  if (problems.any) return yield* problems.toError()

  return {
    ...settings,
    name: settings.name ?? ("file" in source ? path.parse(source.file).name : path.basename(folder)),
    site,
    steps: planned,
    plugins: catalogue.plugins,
    actions: catalogue.actions,
    reporters: catalogue.reporters,
    variables: variables.uses,
    fingerprint: fingerprintOf({
      ...settings,
      site,
      steps,
      folder,
      pluginDigests: catalogue.plugins.map(({ digest }) => digest),
    }),
  }
})

function writtenSite(files: ReadonlyArray<RecipeFile>): { readonly site: Value; readonly folder: string } | undefined {
  const written = files.flatMap(({ root, folder }) => {
    const site = root.content.get("site")
    return site && site.content !== null ? [{ site, folder }] : []
  })
  return written.at(-1)
}

function ownSite(files: ReadonlyArray<RecipeFile>, expand: Expand, report: Report): SiteSource | undefined {
  const written = writtenSite(files)
  if (written === undefined) {
    const advice = 'Add one, such as "site: http://localhost:3000", or pass --site.'
    report(`The recipe has no site. ${advice}`, files.at(-1)?.root.place)
    return undefined
  }
  const site = expand(written.site, "site")
  return isText(site) ? resolveSite(site, written.folder, report) : undefined
}

/** The site that `--site` replaces. Its variables are not needed, so a missing one is not reported. */
function replacedSite(files: ReadonlyArray<RecipeFile>, env: Environment): Value | undefined {
  const written = writtenSite(files)
  return written && variablesFrom(env, () => {}).expand(written.site, "site")
}
