import type { OptionsOf } from "../../schemas/options.ts"
import type { JudgeStep } from "../../schemas/step.ts"
import { DEFAULT_BASELINE } from "../../schemas/vocabulary.ts"

const options = {
  type: "object",
  properties: {
    file: {
      type: "string",
      minLength: 1,
      default: DEFAULT_BASELINE,
      description: "The file of known defects. `--update-baseline` writes it; commit it beside the recipe.",
    },
  },
  additionalProperties: false,
} as const

const baseline: JudgeStep<OptionsOf<typeof options>> = {
  name: "baseline",
  kind: "judge",
  version: 1,
  description: "Sorts defects into new, known, fixed and not checked. Only new ones then fail the gate.",
  example: "- baseline: a11y-baseline.json",
  options,
  shorthand: "file",
  keepsBaseline: true,
  opens: ({ file }) => [file],
  precedes: ["explain", "gate"],
  describe: ({ file }) => `Tell new defects from those known in ${file}.`,
  prepare: async ({ file }, context) => (await import("./judge.ts")).prepare(file, context),
  run: async ({ file }, context) => (await import("./judge.ts")).judge(file, context),
}

export default baseline
