import { createHash } from "node:crypto"
import fs from "node:fs"
import path from "node:path"
import { fileURLToPath, pathToFileURL } from "node:url"
import * as Effect from "effect/Effect"
import type { Action, Plugin, Reporter, Step } from "../../schemas/step.ts"
import { messageOf } from "../errors.ts"
import type { Vocabulary } from "./calls.ts"
import { faultsOfPlugin } from "./plugin-shape.ts"
import type { Report } from "./problems.ts"
import type { Recipe } from "./recipe.ts"
import { isText, show, type Value } from "./value.ts"

const IMPORT_SECONDS = 10

export interface PluginEntry {
  readonly specifier: Value
  /** Of the recipe that lists it. */
  readonly folder: string
}

/** All that a recipe can name. */
export interface Catalogue extends Vocabulary {
  readonly steps: ReadonlyMap<string, Step>
  readonly plugins: Recipe["plugins"]
}

export const loadCatalogue = Effect.fnUntraced(function* (
  builtIns: Plugin,
  entries: ReadonlyArray<PluginEntry>,
  report: Report,
): Effect.fn.Return<Catalogue> {
  const steps = new Map<string, Step>()
  const actions = new Map<string, Action>()
  const reporters = new Map<string, Reporter>()
  const owners = new Map<string, string>()
  const plugins = new Map<string, Recipe["plugins"][number]>()
  let incomplete = false

  /** Gives the clashes. */
  function add(plugin: Plugin, owner: string): Array<string> {
    const addAll = <Part extends { readonly name: string }>(
      noun: string,
      known: Map<string, Part>,
      parts: ReadonlyArray<Part> = [],
    ): Array<string> =>
      parts.flatMap((part) => {
        const title = `${noun} "${part.name}"`
        if (owners.has(title)) return [`Its ${title} has the name of one from ${owners.get(title)}. Rename it.`]
        owners.set(title, owner)
        known.set(part.name, part)
        return []
      })
    return [
      ...addAll("step", steps, plugin.steps),
      ...addAll("action", actions, plugin.actions),
      ...addAll("reporter", reporters, plugin.reporters),
    ]
  }

  const load = Effect.fnUntraced(function* (
    specifier: Value<string>,
    folder: string,
  ): Effect.fn.Return<Array<string>, string> {
    const file = yield* locate(specifier.content, folder)
    if (plugins.has(file)) return []
    const { digest, exported } = yield* importFile(file)
    plugins.set(file, { name: specifier.template ?? specifier.content, digest })
    const faults = faultsOfPlugin(exported)
    return faults.length > 0 ? faults : add(exported as Plugin, show(specifier))
  })

  add(builtIns, "Curbcut itself")
  for (const { specifier, folder } of entries) {
    if (!isText(specifier)) {
      incomplete = true
      continue
    }
    const faults = yield* load(specifier, folder).pipe(Effect.catch((fault) => Effect.succeed([fault])))
    for (const fault of faults) report(`Plugin ${show(specifier)}: ${fault}`, specifier.place)
    incomplete ||= faults.length > 0
  }
  return { steps, actions, reporters, incomplete, plugins: [...plugins.values()] }
})

/** The plugin's entry file, as an `import` in the recipe's folder would find it. */
export function locate(name: string, folder: string): Effect.Effect<string, string> {
  const local = path.resolve(folder, name)
  const isPath = /^\.\.?[/\\]/.test(name) || path.isAbsolute(name)
  return Effect.tryPromise({
    try: async () => {
      const { moduleResolve } = await import("import-meta-resolve")
      return fileURLToPath(moduleResolve(isPath ? pathToFileURL(local).href : name, pathToFileURL(`${folder}/`)))
    },
    catch: (error) => {
      if (isPath) return "There is no such file. Its path starts at the recipe's folder, and includes the extension."
      if (fs.existsSync(local)) return "This names an npm package. For the file of that name, start the path with ./"
      const { code } = error as NodeJS.ErrnoException
      return code === "ERR_MODULE_NOT_FOUND"
        ? "No such package is installed for the recipe's folder. Install it, or start a file's path with ./"
        : `It is neither a file nor a package that can be imported (${code}). Check the name and the package's exports.`
    },
  })
}

function importFile(file: string): Effect.Effect<{ digest: string; exported: unknown }, string> {
  return Effect.tryPromise({
    try: async () => {
      const digest = createHash("sha256").update(fs.readFileSync(file)).digest("hex")
      // Node caches modules by address. With the digest in it, the code that runs is the code that was fingerprinted.
      const module: { default?: unknown } = await import(`${pathToFileURL(file).href}?digest=${digest}`)
      return { digest, exported: module.default }
    },
    catch: (error) => `It failed while loading: ${messageOf(error)}. Run the file with node to see where.`,
  }).pipe(
    Effect.timeoutOrElse({
      duration: `${IMPORT_SECONDS} seconds`,
      orElse: () => Effect.fail(`It did not load within ${IMPORT_SECONDS} seconds. Move slow work into a step's run.`),
    }),
  )
}
