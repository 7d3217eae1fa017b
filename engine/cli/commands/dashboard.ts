import path from "node:path"
import * as Effect from "effect/Effect"
import { CurbcutError } from "../../errors.ts"
import { STATE_FOLDER } from "../../store/location.ts"
import { cacheFolderOf, cacheInputs } from "../cache-flags.ts"
import { defineCommand } from "../command.ts"
import { countFlag, DEFAULT_OUT, json, textFlag, toggle } from "../flags.ts"
import { openInBrowser } from "../reports.ts"
import { sharedStoreOf, storeInputs } from "../store-flag.ts"
import { print, printJson, tell } from "../terminal.ts"
import { Wiring, type DashboardSettings } from "../wiring.ts"

const HIGHEST_PORT = 65_535
/** Apart from the reports of the other commands, which a run would replace. */
const OUT = `${DEFAULT_OUT}/dashboard`

export const dashboard = defineCommand({
  name: "dashboard",
  description: "Start audits, and see their history, on a web page that only this machine can open",
  inputs: {
    show: toggle("show", "Open the dashboard in the default browser"),
    port: countFlag("port", "Listen on this port. By default, on a free one"),
    out: textFlag("out", "DIR", `The folder for the latest audit's results.json and reports, by default ${OUT}`),
    ...cacheInputs,
    ...storeInputs,
    json,
  },
  examples: { "curbcut dashboard --show": "Start the dashboard of this folder, and open it" },
  run: Effect.fnUntraced(function* (inputs) {
    const { port } = inputs
    if (port !== undefined && port > HIGHEST_PORT) {
      return yield* new CurbcutError({ message: `--port takes a number from 1 to ${HIGHEST_PORT}, not ${port}.` })
    }
    const onReady: DashboardSettings["onReady"] = Effect.fnUntraced(function* ({ address, invitation }) {
      yield* inputs.json ? printJson({ address }) : print(`The dashboard is at ${address}`)
      yield* tell("Keep that address to yourself, and this window open. Ctrl-C stops the dashboard.")
      if (inputs.show) yield* openInBrowser(invitation, "that address")
    })
    const wiring = yield* Wiring
    const serving = wiring.serveDashboard({
      builtIns: wiring.builtIns,
      folder: process.cwd(),
      stateFolder: path.resolve(STATE_FOLDER),
      store: yield* sharedStoreOf(inputs),
      cacheFolder: cacheFolderOf(inputs),
      out: path.resolve(inputs.out ?? OUT),
      port,
      onReady,
    })
    return yield* Effect.onInterrupt(serving, () =>
      tell("The dashboard has stopped. Its history is kept, and an unfinished audit can be continued from there."),
    )
  }),
})
