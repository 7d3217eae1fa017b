import type { OptionsOf } from "../../schemas/options.ts"
import type { OutputContext, OutputStep } from "../../schemas/step.ts"

const options = {
  type: "object",
  properties: {
    formats: {
      type: "array",
      items: { $ref: "curbcut:reporter" },
      default: ["html"],
      description: "The reports to write, each by its reporter's name. With `[]`, only results.json is written.",
    },
  },
  additionalProperties: false,
} as const

async function writeReport(name: string, { reporters, results, evidence, write }: OutputContext): Promise<void> {
  const reporter = reporters.get(name)
  if (!reporter) throw new Error(`No reporter has this name. Use one of: ${[...reporters.keys()].join(", ")}.`)
  await write(reporter.file, await reporter.render(results, { evidence }))
}

const report: OutputStep<OptionsOf<typeof options>> = {
  name: "report",
  kind: "output",
  version: 1,
  implied: true,
  description: "Writes reports into the output folder, beside results.json, which every run writes.",
  example: "- report: [html]",
  options,
  shorthand: "formats",
  describe: ({ formats }) =>
    formats.length > 0 ? `Write results.json and these reports: ${formats.join(", ")}.` : "Write results.json alone.",
  async run({ formats }, context) {
    const errors: Array<Error> = []
    for (const name of new Set(formats)) {
      context.signal.throwIfAborted()
      try {
        await writeReport(name, context)
      } catch (cause) {
        // One line for each, because only the first line of a step's error is shown.
        const [reason] = (cause instanceof Error ? cause.message : String(cause)).split("\n", 1)
        errors.push(new Error(`The report "${name}" was not written: ${reason}`, { cause }))
      }
    }
    if (errors.length > 0) throw new AggregateError(errors, errors.map(({ message }) => message).join("; "))
  },
}

export default report
