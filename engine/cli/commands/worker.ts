import path from "node:path"
import * as Effect from "effect/Effect"
import { CurbcutError, refuse } from "../../errors.ts"
import { defineCommand } from "../command.ts"
import { countFlag, listFlag, repeatedFlag, toggle } from "../flags.ts"
import { sharedStoreOf, storeInputs } from "../store-flag.ts"
import { Wiring } from "../wiring.ts"

/** What is not a name may be NAME=VALUE, so it is not quoted. */
function variable(name: string): Effect.Effect<readonly [string, string], CurbcutError> {
  if (!/^[A-Za-z_]\w*$/.test(name)) return refuse("--env takes a variable's name. Set its value in the environment.")
  const value = process.env[name]
  return value ? Effect.succeed([name, value]) : refuse(`--env names ${name}, which is not set, or is empty. Set it.`)
}

export const worker = defineCommand({
  name: "worker",
  description: "Do the visits of the runs in a PostgreSQL store, until stopped",
  inputs: {
    ...storeInputs,
    env: listFlag("env", "NAME", "A variable that runs may take from this worker's environment"),
    plugin: repeatedFlag("plugin", "PLUGIN", "A plugin to load: a file such as ./brand.mjs, or an npm package"),
    file: repeatedFlag("file", "PATH", "A file that runs may read, such as a saved login or a certificate"),
    model: listFlag("model", "MODEL", "A model, as provider/model, that runs may ask with this worker's key"),
    liveReader: toggle("live-reader", "Let runs start this machine's screen reader"),
    concurrency: countFlag("concurrency", "Pages open at once. By default, as the run's recipe says"),
  },
  examples: {
    "curbcut worker --store postgres://curbcut@db/audits": "Work on each run that is queued there",
    "curbcut worker --env SHOP_PASSWORD --plugin ./audit/brand.mjs": "Also on those that need a secret and a plugin",
  },
  run: Effect.fnUntraced(function* (inputs) {
    const store = yield* sharedStoreOf(inputs)
    if (store === undefined)
      return yield* refuse("A worker needs a store. Give --store postgres://…, or set CURBCUT_STORE.")
    const env = Object.fromEntries(yield* Effect.forEach(inputs.env, variable))
    const { runWorker } = yield* Effect.promise(() => import("../../worker/worker.ts"))
    yield* runWorker({
      store,
      env,
      builtIns: yield* (yield* Wiring).builtIns,
      plugins: inputs.plugin,
      folder: process.cwd(),
      files: inputs.file.map((file) => path.resolve(file)),
      models: inputs.model,
      liveReader: inputs.liveReader,
      concurrency: inputs.concurrency,
    })
  }),
})
