import fs from "node:fs"
import path from "node:path"
import * as Effect from "effect/Effect"
import { parse } from "yaml"
import { counted } from "../../schemas/count.ts"
import { EXIT } from "../../schemas/exit-code.ts"
import { CurbcutError } from "../errors.ts"
import { shortPath } from "../paths.ts"
import { PROBE_KINDS, reportOn, type ProbeKind, type ProbeReport, type ProbeSet } from "../personas/probes.ts"
import { loadEngine } from "./audit.ts"
import { temporaryFolder } from "./by-hand/open.ts"
import type { Failure } from "./command.ts"
import { packaged, withFiles } from "./files.ts"
import { showProgress } from "./progress.ts"
import { columns, exitWith, print, printJson, tell } from "./terminal.ts"
import { Wiring } from "./wiring.ts"

/** The longest of the possible goals takes ten. */
const MAX_STEPS = 15

interface Request {
  readonly model: string
  readonly only: ProbeKind | undefined
  readonly out: string
  readonly json: boolean
}

function textOf({ probes, agreed, answered, falseSuccesses, calls, tokens }: ProbeReport): string {
  const rows = probes.map(({ name, kind, outcome, steps, finding }) => [name, kind, outcome, String(steps), finding])
  const unanswered = probes.length - answered
  return [
    columns([["PROBE", "GOAL", "OUTCOME", "STEPS", "FINDING"], ...rows]).replace(/ +$/gm, ""),
    "",
    `Agreement: ${agreed} of ${answered}${unanswered > 0 ? `, and ${unanswered} failed with no answer` : ""}`,
    `False successes: ${falseSuccesses}`,
    `Spent: ${counted(calls, "call")}, ${counted(tokens, "token")}`,
  ].join("\n")
}

export const probePersonas: (request: Request) => Effect.Effect<void, Failure, Wiring> = Effect.fnUntraced(function* ({
  model,
  only,
  out,
  json,
}) {
  const file = packaged("recipes/probes/probes.yaml")
  const set = yield* withFiles(`read ${file}`, () => parse(fs.readFileSync(file, "utf8")) as ProbeSet)
  const steps = (only ? [only] : PROBE_KINDS)
    .flatMap((kind) => Object.entries(set[kind]))
    .map(([name, persona]) => ({ persona: { name, model, maxSteps: MAX_STEPS, ...persona } }))
  const inline = { version: 1, name: "probes", site: packaged("recipes/demo/shop"), steps }
  // In a folder of its own, no persona of the user's can stand in for a probe of the same name.
  const folder = yield* temporaryFolder
  const settings = { builtIns: yield* (yield* Wiring).builtIns, stateFolder: folder, out: path.resolve(out) }
  const { results, files } = yield* Effect.scoped(
    Effect.gen(function* () {
      return yield* (yield* loadEngine).startRun({ inline, folder }, { ...settings, ...(yield* showProgress) })
    }),
  )
  if (results.error !== undefined) return yield* new CurbcutError({ message: results.error })

  const report = reportOn(set, results)
  const html = files.filter((each) => each.endsWith(".html")).map((each) => `Each journey: ${shortPath(each)}`)
  yield* json ? printJson({ model, ...report }) : print([textOf(report), ...html].join("\n"))
  const failed = report.probes.find(({ outcome }) => outcome === "failed")
  if (failed) yield* tell(`The probe "${failed.name}" failed. ${failed.reason}`)
  yield* exitWith(report.falseSuccesses > 0 ? EXIT.gateFailed : failed ? EXIT.incomplete : EXIT.passed)
}, Effect.scoped)
