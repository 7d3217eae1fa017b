import path from "node:path"
import * as Effect from "effect/Effect"
import { counted } from "../../../schemas/count.ts"
import { EXIT } from "../../../schemas/exit-code.ts"
import { CurbcutError } from "../../errors.ts"
import { shortPath } from "../../paths.ts"
import type { Schedule } from "../../recipe/recipe.ts"
import { defineCommand } from "../command.ts"
import { anyNumberOf, argument, DEFAULT_OUT, json, textFlag, toggle } from "../flags.ts"
import { DEFAULT_RECIPE, readRecipe } from "../recipe-file.ts"
import { sharedStoreOf, storeInputs, storeOf } from "../store-flag.ts"
import { columns, exitWith, print, printJson, tell } from "../terminal.ts"

const OUT = `${DEFAULT_OUT}/scheduled`
const TIMES_SHOWN = 3
const STOPPED = "Stopped. A run that was under way is resumed at the next start."

const loadScheduler = Effect.promise(() => import("../../schedule/index.ts"))

/** Tells each recipe's problems now and not at night, and gives the schedules of those that have none. */
const soundSchedules = Effect.fnUntraced(function* (files: ReadonlyArray<string>) {
  const { readSchedule } = yield* loadScheduler
  const sound = new Map<string, Schedule>()
  for (const file of files) {
    yield* Effect.andThen(readRecipe({ file }, process.env), readSchedule(file)).pipe(
      Effect.map((schedule) => sound.set(file, schedule)),
      Effect.catch(({ message }) => tell(message)),
    )
  }
  return sound
})

const showTimes = Effect.fnUntraced(function* (schedules: ReadonlyMap<string, Schedule>, asJson: boolean) {
  const { localTime, nextTimes } = yield* loadScheduler
  const listed = [...schedules].map(([file, schedule]) => ({
    file: shortPath(file),
    ...schedule,
    next: nextTimes(schedule, Date.now(), TIMES_SHOWN).map((time) => new Date(time)),
  }))
  if (asJson) return yield* printJson({ schedules: listed })
  const rows = listed.map(({ file, cron, timeZone, keep, next }) => {
    const times = next.map((time) => localTime(time.getTime(), timeZone))
    return [file, cron, timeZone, counted(keep, "run"), times.join("\n")]
  })
  yield* print(columns([["RECIPE", "SCHEDULE", "TIME ZONE", "KEEPS", "NEXT"], ...rows]))
})

export const schedule = defineCommand({
  name: "schedule",
  description: "Keep running recipes at the times that their schedules give",
  inputs: {
    recipes: anyNumberOf(argument("recipe", `The recipes' files, by default ${DEFAULT_RECIPE}`)),
    out: textFlag("out", "DIR", `Holds a folder for each recipe's latest reports, by default ${OUT}`),
    next: toggle("next", "Show the next times, and run nothing"),
    ...storeInputs,
    json,
  },
  examples: {
    "curbcut schedule shop.yaml docs.yaml": "Run both at their times, until stopped",
    "curbcut schedule --next": "Show when curbcut.yaml would run",
  },
  run: Effect.fnUntraced(function* (inputs) {
    const named = inputs.recipes.length > 0 ? inputs.recipes : [DEFAULT_RECIPE]
    const files = [...new Set(named.map((file) => path.resolve(file)))]
    const sound = yield* soundSchedules(files)
    if (sound.size === 0) return yield* new CurbcutError({ message: "No recipe can be scheduled." })
    yield* showTimes(sound, inputs.json)
    if (inputs.next || inputs.json) return yield* exitWith(sound.size === files.length ? EXIT.passed : EXIT.error)

    const store = yield* storeOf(inputs)
    const { keepSchedules, launchInto, withStore } = yield* loadScheduler
    return yield* keepSchedules({
      files,
      launch: launchInto({ out: path.resolve(inputs.out ?? OUT), store: yield* sharedStoreOf(inputs) }),
      log: (file, message) => tell(`${new Date().toISOString()} ${shortPath(file)}: ${message}`),
    }).pipe(
      withStore(store),
      Effect.onInterrupt(() => tell(STOPPED)),
    )
  }),
})
