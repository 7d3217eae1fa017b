import type { OptionsOf } from "../../schemas/options.ts"
import type { JudgeStep } from "../../schemas/step.ts"
import { IMPACTS, severity, type Impact } from "../../schemas/vocabulary.ts"

const options = {
  type: "object",
  properties: {
    failOn: {
      type: "string",
      enum: [...IMPACTS, "none"],
      default: "serious",
      description: "The mildest impact of a violation that fails the run. With `none`, no violation does.",
    },
  },
  additionalProperties: false,
} as const

const threshold = (impact: Impact): string => (impact === "critical" ? "critical" : `${impact} or worse`)

const gate: JudgeStep<OptionsOf<typeof options>> = {
  name: "gate",
  kind: "judge",
  version: 1,
  implied: true,
  description: "Fails the run, with exit 2, on violations of a given impact or worse. Review items never fail it.",
  example: "- gate: { failOn: moderate }",
  options,
  shorthand: "failOn",
  describe: ({ failOn }) =>
    failOn === "none" ? "Fail on no violation." : `Fail on a violation that is ${threshold(failOn)}.`,
  run({ failOn }, { results }) {
    if (failOn === "none") return { verdict: { passed: true, reason: "The gate is off (failOn: none)." } }
    const failing = results.defects.filter(
      ({ kind, impact }) => kind === "violation" && severity(impact) >= severity(failOn),
    )
    const subject = failing.length > 1 ? `${failing.length} violations are` : `${failing.length || "No"} violation is`
    const reason = `${subject} ${threshold(failOn)}.`
    return { verdict: { passed: failing.length === 0, reason, defects: failing.map(({ id }) => id) } }
  },
}

export default gate
