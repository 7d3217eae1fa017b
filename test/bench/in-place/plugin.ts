import type { CheckStep } from "../../../schemas/step.ts"
import { audit, withAxe } from "../../../steps/axe/audit.ts"
import { selectRules } from "../../../steps/axe/rule-set.ts"
import stockSource from "./stock.ts?script"
import type * as Stock from "./stock.ts"

const stock = withAxe<typeof Stock>(stockSource)
const keyOf = ({ kind, rule, element }) => `${kind} ${rule} ${element.index}`

/** Scans a view with the shortcuts and with stock axe, and reports each finding as had by both or by one. */
const differential: CheckStep = {
  name: "differential",
  kind: "check",
  version: 1,
  description: "Holds the shortcuts to stock axe.",
  async run(_, { frame, standard }) {
    // Stock axe cannot enter a frame from an isolated world.
    if (await frame.evaluate(({ window }) => window.length > 0)) return { findings: [] }
    const rules = selectRules(standard, { bestPractices: true })
    // What the step allows for in a state is no shortcut, and is left out.
    const ours = (await audit(frame, rules, false)).findings
    const theirs = (await frame.call(stock, "scan", rules)).filter(({ rule }) => rule !== "frame-tested")
    const [ourKeys, theirKeys] = [new Set(ours.map(keyOf)), new Set(theirs.map(keyOf))]
    const reported = (rule: string, each) => ({
      rule,
      impact: "minor" as const,
      message: keyOf(each),
      element: each.element,
    })
    return {
      findings: [
        ...theirs.map((each) => reported(ourKeys.has(keyOf(each)) ? "both" : "only stock axe", each)),
        ...ours.filter((each) => !theirKeys.has(keyOf(each))).map((each) => reported("only Curbcut", each)),
      ],
    }
  },
}

export default { apiVersion: 1, steps: [differential] }
