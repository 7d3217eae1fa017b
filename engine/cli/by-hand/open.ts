import fs from "node:fs"
import os from "node:os"
import path from "node:path"
import * as Effect from "effect/Effect"
import type { Results } from "../../../schemas/results.ts"
import { CurbcutError } from "../../errors.ts"
import type { RunSettings } from "../../run/request.ts"
import type { Attendant } from "../../visit/seat.ts"
import { loadEngine } from "../audit.ts"
import type { Failure } from "../command.ts"
import { withFiles } from "../files.ts"
import { nameOf } from "../scan-recipe.ts"
import { locateSite } from "../site.ts"
import { tell } from "../terminal.ts"
import { accessSteps, variantSteps, type ViewChoices } from "../view-flags.ts"
import { Wiring } from "../wiring.ts"

/** A real screen reader. Without a name, the platform's own. */
export interface Live {
  readonly name?: string | undefined
}

export interface Opening {
  /** As the person gave it. */
  readonly site: string
  readonly choices: ViewChoices
  readonly live?: Live | undefined
}

export const temporaryFolder = Effect.acquireRelease(
  withFiles("make a temporary folder", () => fs.mkdtempSync(path.join(os.tmpdir(), "curbcut-"))),
  (folder) => Effect.sync(() => fs.rmSync(folder, { recursive: true, force: true, maxRetries: 3 })),
)

/** Its checks do not run. The first listens while a state is reached, and the second has the browser shown. */
function recipeOf(site: string, { choices, live }: Opening): Record<string, unknown> {
  const checks = ["screen-reader", ...(live ? [{ "live-reader": live.name ? { reader: live.name } : {} }] : [])]
  const steps = [...accessSteps(choices), ...variantSteps(choices), ...checks]
  return { version: 1, name: nameOf(site), site, limits: { concurrency: 1 }, steps }
}

/** The recipe that opens the page, and the steps that it can name. */
export const pageRun = Effect.fnUntraced(function* (opening: Opening) {
  const { kind, location } = locateSite(opening.site)
  if (kind === "missing") {
    const message = `There is no file ${location}. Give an HTML file, or an address such as https://example.com.`
    return yield* new CurbcutError({ message })
  }
  const all = yield* (yield* Wiring).builtIns
  const builtIns = { ...all, steps: all.steps?.filter(({ implied }) => !implied) }
  return { source: { inline: recipeOf(location, opening), folder: process.cwd() }, builtIns }
})

/** Has the engine reach each view of one page, and hand it to `attendant`. The run leaves no file behind. */
export const openPage: (
  opening: Opening,
  attendant: Attendant,
  settings?: Pick<RunSettings, "recipe" | "mayReach" | "onProgress">,
) => Effect.Effect<Results, Failure, Wiring> = Effect.fnUntraced(function* (opening, attendant, settings) {
  const { source, builtIns } = yield* pageRun(opening)
  const stateFolder = yield* temporaryFolder
  const { results } = yield* (yield* loadEngine).startRun(source, {
    ...settings,
    builtIns,
    stateFolder,
    out: path.join(stateFolder, "out"),
    attendant,
    onNotice: (message) => Effect.runSync(tell(message)),
  })
  return results.error === undefined ? results : yield* new CurbcutError({ message: results.error })
}, Effect.scoped)
