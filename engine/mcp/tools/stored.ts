import * as Effect from "effect/Effect"
import * as z from "zod"
import { ifUntrusted, pageOf, untrusted } from "../../../schemas/answer.ts"
import { compareRuns } from "../../../schemas/compare.ts"
import { EXIT, exitCode } from "../../../schemas/exit-code.ts"
import { IMPACTS } from "../../../schemas/vocabulary.ts"
import { Wiring } from "../../cli/wiring.ts"
import { CurbcutError } from "../../errors.ts"
import { filterResults } from "../../history/filter.ts"
import { isFinished, listRuns, type ListedRun } from "../../history/listing.ts"
import { recallPair, recallRun } from "../../history/recall.ts"
import { illustrated } from "../audit.ts"
import { defineTool, paging, runReference, screenshots, text, type Tool } from "../tool.ts"

// The tools that read the store. A run is named by its id, never by a path.

const listOf = <Item>(item: Item | undefined): Array<Item> => (item === undefined ? [] : [item])

export const evidence: Tool = defineTool({
  name: "evidence",
  title: "Fetch a run's evidence",
  description:
    "Lists the defects of a stored run, all or by rule, impact or page; or every occurrence of one defect; or all that the run did not check.",
  isReadOnly: true,
  input: {
    run: runReference("A run's id. The default is latest."),
    rule: text("Only this rule, such as color-contrast.").optional(),
    impact: z.enum(IMPACTS).optional().describe("Only this impact."),
    page: text("Only this page, as a path or a pattern such as /products/**.").optional(),
    defect: text("A defect's id: list its occurrences.").optional(),
    unchecked: z.boolean().optional().describe("List the failed, partial and skipped views and the gaps."),
    screenshots,
    ...paging,
  },
  run: Effect.fnUntraced(function* (input, { limits }) {
    const results = yield* recallRun(yield* limits.stateFolder, input.run ?? "latest", {})
    if (input.defect !== undefined && !results.defects.some(({ id }) => id === input.defect)) {
      const message = `The run ${results.run.id} has no defect of that id. Without "defect", this lists those it has.`
      return yield* new CurbcutError({ message })
    }
    const filter = { rules: listOf(input.rule), impacts: listOf(input.impact), pages: listOf(input.page) }
    const answer = (yield* (yield* Wiring).answers).ofRun(results, yield* filterResults(results, filter), input)
    return yield* illustrated(answer, results, limits, input.screenshots)
  }),
})

function tellRun(run: ListedRun): Record<string, unknown> {
  const { id, name, startedAt, status, note } = run
  const heading = { run: id, name: untrusted(name), startedAt, note: ifUntrusted(note), status }
  if (!isFinished(run)) return heading
  // An incomplete run whose gate found nothing is no pass.
  const passed = exitCode({ status: run.status, gate: { passed: run.passed, verdicts: [] } }) === EXIT.passed
  return { ...heading, passed, views: run.views, violations: run.violations }
}

export const history: Tool = defineTool({
  name: "history",
  title: "List the stored runs",
  description:
    "Lists the runs of the working folder, the newest first, each with its status and its violations by impact.",
  isReadOnly: true,
  input: { name: text("Only the runs of the recipe or site of this name.").optional(), ...paging },
  run: Effect.fnUntraced(function* (input, { limits }) {
    return { body: { runs: pageOf(yield* listRuns(yield* limits.stateFolder, input.name), input, tellRun) } }
  }),
})

export const compare: Tool = defineTool({
  name: "compare",
  title: "Compare two runs",
  description:
    "Says which defects were fixed, introduced or left between two stored runs. A defect is fixed only if the later run checked its view by the same rule: any other is listed as not checked.",
  isReadOnly: true,
  input: {
    before: runReference("The earlier run's id. The default is the run of the same name before the later one."),
    after: runReference("The later run's id. The default is the latest, of the earlier one's name if that is given."),
    ...paging,
  },
  run: Effect.fnUntraced(function* (input, { limits }) {
    const folder = yield* limits.stateFolder
    const { before: first = "previous", after: second = "latest" } = input
    const { before, after } = yield* recallPair(folder, [first, second], undefined, () => false)
    if (before.run.startedAt >= after.run.startedAt) {
      const message = `The run ${before.run.id} is not earlier than ${after.run.id}. Give the earlier one as "before".`
      return yield* new CurbcutError({ message })
    }
    const { ofComparison } = yield* (yield* Wiring).answers
    return { body: ofComparison({ before, after, ...compareRuns(before, after) }, input).body }
  }),
})
