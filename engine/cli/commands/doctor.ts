import fs from "node:fs"
import os from "node:os"
import path from "node:path"
import * as Effect from "effect/Effect"
import type { Scope } from "effect/Scope"
import { EXIT } from "../../../schemas/exit-code.ts"
import { sandboxObstacle } from "../../browser/sandbox.ts"
import { CurbcutError } from "../../errors.ts"
import { STATE_FOLDER } from "../../store/location.ts"
import { VERSION } from "../../version.ts"
import { loadEngine } from "../audit.ts"
import { defineCommand, type Failure } from "../command.ts"
import { withFiles } from "../files.ts"
import { json, toggle } from "../flags.ts"
import { installBrowser } from "../install-browser.ts"
import { scanRecipe } from "../scan-recipe.ts"
import { columns, exitWith, print, printJson, tell } from "../terminal.ts"
import { Wiring } from "../wiring.ts"

interface Diagnosis {
  readonly name: string
  readonly status: "ok" | "warning" | "failed" | "skipped"
  readonly detail: string
}

/** Succeeds with what it saw, or fails with what to do. */
type Examination = Effect.Effect<string, Failure, Wiring>

const KNOWN_BAD = {
  rule: "button-name",
  page: '<!doctype html><html lang="en"><title>Doctor</title><main><h1>Doctor</h1><button></button></main></html>',
}

const scratchFolder = (parent: string): Effect.Effect<string, CurbcutError, Scope> =>
  Effect.acquireRelease(
    withFiles(`write in ${parent}`, () => fs.mkdtempSync(path.join(parent, "curbcut-doctor-"))),
    (folder) => Effect.sync(() => fs.rmSync(folder, { recursive: true, force: true, maxRetries: 3 })),
  )

// The entry point has already turned away a Node that is too old.
const node: Examination = Effect.succeed(`Node.js ${process.versions.node}, running Curbcut ${VERSION}`)

const folder: Examination = Effect.gen(function* () {
  const state = path.resolve(STATE_FOLDER)
  yield* scratchFolder(fs.existsSync(state) ? state : process.cwd())
  return `${process.cwd()} is writable`
}).pipe(Effect.scoped)

const browser: Examination = Effect.gen(function* () {
  const { findBrowser } = yield* Effect.promise(() => import("../../browser/find.ts"))
  const found = yield* findBrowser()
  return `${found.name}, at ${found.path}`
})

const audit: Examination = Effect.gen(function* () {
  const scratch = yield* scratchFolder(os.tmpdir())
  const site = path.join(scratch, "known-bad.html")
  yield* withFiles(`write ${site}`, () => fs.writeFileSync(site, KNOWN_BAD.page))
  const builtIns = yield* (yield* Wiring).builtIns
  const { startRun } = yield* loadEngine
  const { results } = yield* startRun(
    { inline: scanRecipe({ site }, {}), folder: scratch },
    { builtIns, stateFolder: path.join(scratch, STATE_FOLDER), out: path.join(scratch, "report") },
  )
  if (results.status === "complete" && results.defects.some(({ rule }) => rule === KNOWN_BAD.rule)) {
    return `Found the defect in a known-bad page (${KNOWN_BAD.rule})`
  }
  const cause = results.error ?? results.views[0]?.reason ?? "Set CURBCUT_BROWSER to try another browser."
  return yield* new CurbcutError({ message: `A known-bad page was not audited as it should be. ${cause}` })
}).pipe(Effect.scoped)

const diagnose = (name: string, examination: Examination): Effect.Effect<Diagnosis, never, Wiring> =>
  Effect.match(examination, {
    onSuccess: (detail): Diagnosis => ({ name, status: "ok", detail }),
    onFailure: ({ message }): Diagnosis => ({ name, status: "failed", detail: message }),
  })

/** Of the browser that the audit has started. Without one, audits still work. */
function sandbox(): Diagnosis {
  const obstacle = sandboxObstacle()
  if (obstacle === undefined) return { name: "sandbox", status: "ok", detail: "Chromium's sandbox is on" }
  return { name: "sandbox", status: "warning", detail: `Chromium's sandbox is off: ${obstacle}` }
}

const diagnoseBrowser: Effect.Effect<Array<Diagnosis>, never, Wiring> = Effect.gen(function* () {
  const found = yield* diagnose("browser", browser)
  if (found.status !== "ok") return [found, { name: "audit", status: "skipped", detail: "It needs a browser" }]
  const audited = yield* diagnose("audit", audit)
  return audited.status === "ok" ? [found, audited, sandbox()] : [found, audited]
})

const isHealthy = (checks: ReadonlyArray<Diagnosis>): boolean =>
  checks.every(({ status }) => status === "ok" || status === "warning")

export const doctor = defineCommand({
  name: "doctor",
  description: "Check that audits work on this machine",
  inputs: { install: toggle("install", "Download Chromium, unless a browser already works"), json },
  examples: { "curbcut doctor": "Audit a known-bad page", "curbcut doctor --install": "Get a browser if need be" },
  run: Effect.fnUntraced(function* (inputs) {
    let ofBrowser = yield* diagnoseBrowser
    // A download would not be used in place of the browser that the user named.
    if (inputs.install && !isHealthy(ofBrowser) && !process.env["CURBCUT_BROWSER"]) {
      yield* installBrowser.pipe(Effect.catch(({ message }) => tell(message)))
      ofBrowser = yield* diagnoseBrowser
    }
    const checks = [yield* diagnose("node", node), yield* diagnose("folder", folder), ...ofBrowser]
    const ok = isHealthy(checks)
    const rows = checks.map(({ status, name, detail }) => [status, name, detail])
    yield* inputs.json ? printJson({ ok, checks }) : print(columns(rows))
    yield* exitWith(ok ? EXIT.passed : EXIT.error)
  }),
})
