import * as Effect from "effect/Effect"
import { defineCommand } from "../command.ts"
import { argument, json, textFlag } from "../flags.ts"
import { storeInputs, storeOf } from "../store-flag.ts"
import { layout, printJson, printStyled } from "../terminal.ts"
import { Wiring } from "../wiring.ts"

const RUN = "A run's id or the start of it, latest, previous, or the path of a results.json"

export const compare = defineCommand({
  name: "compare",
  description: "Show what was introduced, resolved or changed between two runs",
  inputs: {
    before: argument("before", RUN, "previous"),
    after: argument("after", RUN, "latest"),
    name: textFlag("name", "NAME", "The name of the runs that latest and previous stand for"),
    ...storeInputs,
    json,
  },
  examples: {
    "curbcut compare": "Compare the latest run with the previous one of its name",
    "curbcut compare main/results.json latest": "Compare with a run from another machine",
  },
  run: Effect.fnUntraced(function* (inputs) {
    const { compareRuns, recallPair } = yield* Effect.promise(() => import("../../history/index.ts"))
    const { before, after } = yield* recallPair(yield* storeOf(inputs), [inputs.before, inputs.after], inputs.name)
    const comparison = compareRuns(before, after)
    if (inputs.json) return yield* printJson({ before: before.run, after: after.run, ...comparison })
    yield* printStyled(yield* (yield* Wiring).renderComparison({ before, after, ...comparison }, layout()))
  }),
})
