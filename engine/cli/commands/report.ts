import path from "node:path"
import * as Effect from "effect/Effect"
import { IMPACTS, type Impact } from "../../../schemas/vocabulary.ts"
import { CurbcutError } from "../../errors.ts"
import { printSummary } from "../audit.ts"
import { defineCommand } from "../command.ts"
import { argument, DEFAULT_OUT, json, listFlag, repeatedFlag, textFlag, toggle } from "../flags.ts"
import { formatsOf, showFlag, showReport } from "../reports.ts"
import { storeInputs, storeOf } from "../store-flag.ts"
import { printJson } from "../terminal.ts"
import { Wiring } from "../wiring.ts"

const impactsNamed = (names: ReadonlyArray<string>): Effect.Effect<Array<Impact>, CurbcutError> =>
  Effect.forEach(names, (name) => {
    const impact = IMPACTS.find((each) => each === name)
    if (impact) return Effect.succeed(impact)
    return Effect.fail(
      new CurbcutError({ message: `There is no impact "${name}". Choose from: ${IMPACTS.join(", ")}.` }),
    )
  })

export const report = defineCommand({
  name: "report",
  description: "Print a stored run, or make its reports again, with no browser",
  inputs: {
    run: argument("run", "A run's id or the start of it, latest or previous", "latest"),
    name: textFlag("name", "NAME", "The name of the runs that latest and previous stand for"),
    report: listFlag("report", "FORMAT", "Write these reports, such as html,sarif"),
    out: textFlag("out", "DIR", `The folder for the reports, by default ${DEFAULT_OUT}/RUN`),
    rule: listFlag("rule", "RULE", "Only the defects of these rules"),
    impact: listFlag("impact", "IMPACT", "Only the defects of these impacts"),
    page: repeatedFlag("page", "PATTERN", "Only what occurs on these pages, such as /products/**"),
    review: toggle("review", "Print the review items too"),
    passed: toggle("passed", "Print the rules that passed too"),
    show: showFlag,
    ...storeInputs,
    json,
  },
  examples: {
    "curbcut report --show": "Open the latest run's HTML report",
    "curbcut report previous --report sarif,junit": "Write other formats of an earlier run",
    "curbcut report --impact critical,serious --page '/checkout/**'": "Print the worst defects of some pages",
  },
  run: Effect.fnUntraced(function* (inputs) {
    const { recallRun, recallEvidence, filterResults, writeAgain } = yield* Effect.promise(
      () => import("../../history/index.ts"),
    )
    const folder = yield* storeOf(inputs)
    const filter = { rules: inputs.rule, impacts: yield* impactsNamed(inputs.impact), pages: inputs.page }
    const results = yield* filterResults(yield* recallRun(folder, inputs.run, { name: inputs.name }), filter)

    const formats = formatsOf(inputs.report, inputs.show || (inputs.out !== undefined && inputs.report.length === 0))
    let files: ReadonlyArray<string> = []
    if (formats.length > 0) {
      const { reporters = [] } = yield* (yield* Wiring).builtIns
      const out = path.resolve(
        inputs.out ?? path.join(DEFAULT_OUT, results.run.id + (results.filter ? "-filtered" : "")),
      )
      files = yield* writeAgain(out, results, yield* recallEvidence(folder, results.run.id), { formats, reporters })
    }
    const detail = { everyDefect: true, accepted: true, reviews: inputs.review, passed: inputs.passed }
    yield* inputs.json ? printJson(results) : printSummary({ results, files }, detail)
    if (inputs.show) yield* showReport(files)
  }),
})
