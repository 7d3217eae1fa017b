import type { OptionsOf } from "../../schemas/options.ts"
import { messageOf } from "../../schemas/sentence.ts"
import type { OutputContext, OutputStep } from "../../schemas/step.ts"
import { loadTemplate } from "./templates.ts"

const options = {
  type: "object",
  properties: {
    formats: {
      type: "array",
      items: { $ref: "curbcut:reporter" },
      default: ["html"],
      description: "The reports to write, each by its reporter's name. With `[]`, only results.json is written.",
    },
    templates: {
      type: "array",
      items: {
        type: "object",
        properties: {
          template: { type: "string", minLength: 1, description: "A Handlebars file, relative to the recipe." },
          file: {
            type: "string",
            minLength: 1,
            description: "What to write, inside the output folder. Its extension decides how values are escaped.",
          },
        },
        required: ["template", "file"],
        additionalProperties: false,
      },
      description: "Reports of your own, written after `formats`.",
    },
  },
  additionalProperties: false,
} as const

async function writeReport(
  name: string,
  { reporters, results, evidence, source, write }: OutputContext,
): Promise<void> {
  const reporter = reporters.get(name)
  if (!reporter) throw new Error(`No reporter has this name. Use one of: ${[...reporters.keys()].join(", ")}.`)
  await write(reporter.file, await reporter.render(results, { evidence, source }))
}

const report: OutputStep<OptionsOf<typeof options>> = {
  name: "report",
  kind: "output",
  version: 1,
  implied: true,
  description: "Writes reports into the output folder, beside results.json, which every run writes.",
  example: "- report: [html, summary, sarif]",
  options,
  shorthand: "formats",
  opens: ({ templates = [] }) => templates.map(({ template }) => template),
  describe({ formats, templates = [] }) {
    const names = [...formats, ...templates.map(({ file }) => file)]
    return names.length > 0 ? `Write results.json and these reports: ${names.join(", ")}.` : "Write results.json alone."
  },
  async verify({ templates = [] }, { folder }) {
    const twice = templates.find(({ file }, index) => templates.findIndex((other) => other.file === file) < index)
    if (twice) throw new Error(`Two templates would write ${twice.file}. Give each a file of its own.`)
    for (const choice of templates) await loadTemplate(choice, folder)
  },
  async run({ formats, templates = [] }, context) {
    const reports = [
      ...[...new Set(formats)].map((name) => ({ name, write: () => writeReport(name, context) })),
      ...templates.map((choice) => ({
        name: choice.file,
        write: async () => context.write(choice.file, (await loadTemplate(choice, context.folder))(context.results)),
      })),
    ]
    const errors: Array<Error> = []
    for (const { name, write } of reports) {
      context.signal.throwIfAborted()
      try {
        await write()
      } catch (cause) {
        // One line for each, because only the first line of a step's error is shown.
        errors.push(new Error(`The report "${name}" was not written: ${messageOf(cause)}`, { cause }))
      }
    }
    if (errors.length > 0) throw new AggregateError(errors, errors.map(({ message }) => message).join("; "))
  },
}

export default report
