import type { OptionsOf } from "../../schemas/options.ts"
import type { JudgeStep } from "../../schemas/step.ts"

const options = {
  type: "object",
  properties: {
    model: { type: "string", description: "As provider/model, such as ollama/qwen3." },
    top: { type: "integer", minimum: 1, maximum: 100, default: 5, description: "How many violations to explain." },
  },
  required: ["model"],
  additionalProperties: false,
} as const

export type Options = OptionsOf<typeof options>

const explain: JudgeStep<Options> = {
  name: "explain",
  kind: "judge",
  version: 1,
  description:
    "Has a model explain the top violations and write a patch for each, which is tried on a fresh load. It changes no defect and no verdict.",
  example: "- explain: { model: ollama/qwen3, top: 3 }",
  options,
  shorthand: "model",
  power: "model",
  describe: ({ model, top }) =>
    `Send up to ${top} violations, with the markup around each, to ${model}, and try its patches.`,
  verify: ({ model }, { verifyModel }) => verifyModel(model),
  run: async (given, context) => (await import("./explain.ts")).explainAll(given, context),
}

export default explain
