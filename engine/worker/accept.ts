import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import path from "node:path"
import { RECIPE_VERSION } from "../../schemas/recipe.ts"
import type { Plugin } from "../../schemas/step.ts"
import { CurbcutError } from "../errors.ts"
import { endpointOf } from "../models/providers.ts"
import { loadRecipe } from "../recipe/load.ts"
import type { PluginEntry } from "../recipe/plugins.ts"
import type { PlannedStep, Recipe } from "../recipe/recipe.ts"
import { valueOf, type MapValue, type Value } from "../recipe/value.ts"
import type { Environment } from "../recipe/variables.ts"
import { needsOf } from "../run/needs.ts"
import { VERSION } from "../version.ts"
import { Order, travels } from "./order.ts"
import { unpack } from "./packing.ts"

// The worker's side. Whoever can write to the database can write an order, so one gets only what the worker's own
// command line has named.

export interface Permits {
  readonly builtIns: Plugin
  readonly plugins: ReadonlyArray<PluginEntry>
  /** Of those plugins' entry files. */
  readonly digests: ReadonlyArray<string>
  /** The variables that may be expanded, with their values. */
  readonly env: Environment
  /** Where an order's paths start. */
  readonly folder: string
  /** Absolute. */
  readonly files: ReadonlyArray<string>
  /** Those on which a run may spend the worker's keys. `env` would also let it type a key into a page. */
  readonly models: ReadonlyArray<string>
  /** Whether a step may start a display and a screen reader. */
  readonly liveReader: boolean
}

export interface Accepted {
  readonly order: Order
  readonly recipe: Recipe
}

const refuse = (faults: ReadonlyArray<string>): Effect.Effect<void, CurbcutError> =>
  faults.length === 0 ? Effect.void : Effect.fail(new CurbcutError({ message: faults.join(" ") }))

function versionFaults(data: unknown): Array<string> {
  const { curbcut } = data as { readonly curbcut?: unknown }
  if (curbcut === VERSION) return []
  return [`The run is of Curbcut ${String(curbcut)}, and this worker is of ${VERSION}. Install the same version.`]
}

const fileFaults = (files: ReadonlyArray<string>, permits: Permits): Array<string> =>
  files
    .filter((file) => file.includes("${") || !permits.files.includes(path.resolve(permits.folder, file)))
    .map((file) => `The run reads ${file}. Put a copy there, from the worker's folder, and add "--file ${file}".`)

function orderFaults({ plugins, variables, settings: { network } }: Order, permits: Permits): Array<string> {
  const { passphrase: _, ...certificate } = network.clientCertificate ?? {}
  return [
    ...plugins
      .filter(({ digest }) => !permits.digests.includes(digest))
      .map(({ name }) => `The run needs the plugin ${name}, in the submitter's version. Add "--plugin ${name}".`),
    ...variables
      .filter((name) => !Object.hasOwn(permits.env, name))
      .map((name) => `The run needs the variable ${name}. Set it for the worker, and add "--env ${name}".`),
    ...fileFaults(Object.values({ ...certificate, ...(network.ca === undefined ? {} : { ca: network.ca }) }), permits),
  ]
}

function stepFaults(planned: PlannedStep, order: Order, permits: Permits): Array<string> {
  const { step, options, isPlugin } = planned
  const asked = order.steps.find(({ name }) => name === step.name)
  if (!asked) return []
  const subject = `The step "${step.name}"`
  if (!travels(planned)) return [`${subject} is of a kind that only the submitter runs.`]
  if (asked.version !== step.version) {
    return [`${subject} is of version ${asked.version} in the run, and ${step.version} here. Install the same version.`]
  }
  const startsPrograms = !isPlugin && needsOf(planned).window === true
  return [
    ...(startsPrograms && !permits.liveReader ? [`${subject} starts other programs. Add "--live-reader".`] : []),
    ...fileFaults(step.reads?.(options) ?? [], permits),
  ]
}

function vetModel(name: string, permits: Permits): void {
  const { key, keyVariable } = endpointOf(name, process.env)
  if (key !== undefined && !permits.models.includes(name))
    throw new Error(`The run asks ${name}, with this worker's ${keyVariable}. Add "--model ${name}".`)
}

function rootOf({ settings, steps }: Order): MapValue {
  const { content } = valueOf({ version: RECIPE_VERSION, ...settings }) as MapValue
  const calls = steps.map((step): Value => ({ content: new Map([[step.name, unpack(step)]]) }))
  return { content: new Map([...content, ["steps", { content: calls }]]) }
}

/** Checks an order as any recipe is checked, or says why this worker cannot take it. It makes no request. */
export const accept = Effect.fnUntraced(function* (
  data: unknown,
  permits: Permits,
): Effect.fn.Return<Accepted, CurbcutError> {
  yield* refuse(versionFaults(data))
  const order = yield* Schema.decodeUnknownEffect(Order)(data).pipe(
    Effect.mapError(() => new CurbcutError({ message: "The run is of another build of Curbcut. Install the same." })),
  )
  yield* refuse(orderFaults(order, permits))
  // A name is public only with the value that the order gives it, so no order can make a worker's own secret public.
  const { publicValues } = order
  const env = { ...Object.fromEntries(order.variables.map((name) => [name, permits.env[name]])), ...publicValues }
  const recipe = yield* loadRecipe({ inline: {}, folder: permits.folder }, permits.builtIns, env, {
    root: rootOf(order),
    plugins: permits.plugins,
    vet: (planned) => stepFaults(planned, order, permits),
    vetModel: (name) => vetModel(name, permits),
  }).pipe(
    Effect.mapError(({ problems }) => new CurbcutError({ message: problems.map((each) => each.message).join(" ") })),
  )
  return { order, recipe: { ...recipe, public: Object.keys(publicValues), steps: recipe.steps.filter(travels) } }
})
