import * as Effect from "effect/Effect"
import { counted } from "../../../schemas/count.ts"
import { exitCode, VERDICT_TITLES } from "../../../schemas/exit-code.ts"
import { oneLine } from "../../../schemas/terminal-text.ts"
import { IMPACTS } from "../../../schemas/vocabulary.ts"
import { CurbcutError } from "../../errors.ts"
import type { ListedRun } from "../../history/listing.ts"
import { defineCommand, withSubcommand } from "../command.ts"
import { countFlag, json, textFlag, toggle } from "../flags.ts"
import { storeInputs, storeOf } from "../store-flag.ts"
import { columns, print, printJson } from "../terminal.ts"

const WORST_FIRST = IMPACTS.toReversed()

const HOUR = 3_600_000
const UNITS: Readonly<Record<string, number>> = { h: HOUR, d: 24 * HOUR, w: 7 * 24 * HOUR }

function outcomeOf(run: ListedRun): Array<string> {
  if (!("views" in run)) return [run.status, "-", ...WORST_FIRST.map(() => "-")]
  const verdict = VERDICT_TITLES[exitCode({ status: run.status, gate: { passed: run.passed, verdicts: [] } })]
  return [verdict.toLowerCase(), String(run.views), ...WORST_FIRST.map((impact) => String(run.violations[impact]))]
}

function tableOf(runs: ReadonlyArray<ListedRun>): string {
  const heading = ["run (UTC)", "name", "verdict", "views", ...WORST_FIRST, "note"].map((word) => word.toUpperCase())
  const rows = runs.map((run) => [run.id, oneLine(run.name), ...outcomeOf(run), oneLine(run.note ?? "")])
  return columns([heading, ...rows]).replace(/ +$/gm, "")
}

function timeAgo(age: string): Effect.Effect<string, CurbcutError> {
  const [, amount, unit = ""] = /^(\d{1,4})([hdw])$/.exec(age.trim()) ?? []
  const span = UNITS[unit]
  if (span !== undefined) return Effect.succeed(new Date(Date.now() - Number(amount) * span).toISOString())
  const message = `--older-than takes up to 9999 hours, days or weeks, such as 12h, 30d or 8w, not "${age}".`
  return Effect.fail(new CurbcutError({ message }))
}

const name = textFlag("name", "NAME", "Only the runs of the recipe or site of this name")

const prune = defineCommand({
  name: "prune",
  description: "Delete old runs and their evidence. A run that is under way is never deleted",
  inputs: {
    keep: countFlag("keep", "Keep the newest N finished runs of each name", 0),
    olderThan: textFlag("older-than", "AGE", "Delete only runs older than this, such as 12h, 30d or 8w"),
    name,
    dryRun: toggle("dry-run", "List the runs that would be deleted, and delete none"),
    ...storeInputs,
    json,
  },
  examples: {
    "curbcut runs prune --keep 20": "Keep the newest 20 runs of each name",
    "curbcut runs prune --older-than 30d --keep 5": "Delete what is over 30 days old, but leave 5 of each name",
  },
  run: Effect.fnUntraced(function* (inputs) {
    const { keep, olderThan, dryRun } = inputs
    if (keep === undefined && olderThan === undefined) {
      return yield* new CurbcutError({
        message: "Nothing was deleted. Give a bound: --keep 20, --older-than 30d, or both.",
      })
    }
    const bounds = {
      keep,
      name: inputs.name,
      startedBefore: olderThan === undefined ? undefined : yield* timeAgo(olderThan),
    }
    const { pruneRuns } = yield* Effect.promise(() => import("../../history/prune.ts"))
    const pruned = yield* pruneRuns(yield* storeOf(inputs), bounds, dryRun)
    if (inputs.json) return yield* printJson({ dryRun, runs: pruned })
    if (pruned.length === 0) return yield* print("No run is past the bound, so none was deleted.")
    yield* print(`${tableOf(pruned)}\n\n${dryRun ? "Would delete" : "Deleted"} ${counted(pruned.length, "run")}.`)
  }),
})

const list = defineCommand({
  name: "runs",
  description: "List this folder's stored runs, the newest first, or prune them",
  inputs: { name, max: countFlag("max", "List only the newest N"), ...storeInputs, json },
  examples: { "curbcut runs --max 10": "The last ten runs, with their violations by impact" },
  run: Effect.fnUntraced(function* (inputs) {
    const { listRuns } = yield* Effect.promise(() => import("../../history/listing.ts"))
    const found = (yield* listRuns(yield* storeOf(inputs), inputs.name)).slice(0, inputs.max)
    if (inputs.json) return yield* printJson({ runs: found })
    if (found.length > 0) return yield* print(tableOf(found))
    const which = inputs.name === undefined ? "" : ` named "${inputs.name}"`
    yield* print(`This folder has no stored run${which}. Start one with "curbcut run" or "curbcut scan".`)
  }),
})

export const runs = withSubcommand(list, prune)
