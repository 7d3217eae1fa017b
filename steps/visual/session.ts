import type { PageScript } from "../../schemas/frame.ts"
import { findingOf, type RuleMetadata } from "../../schemas/rule.ts"
import type { Acquittal, CheckContext, StepContext } from "../../schemas/step.ts"
import type { Outcome } from "./page/faults.ts"
import source from "./page/script.ts?script"
import type * as Script from "./page/script.ts"

export const script: PageScript<typeof Script> = { source }

/** What the rules share while they look at one view. */
export class Session {
  readonly context: CheckContext & StepContext
  readonly acquittals: Array<Acquittal> = []
  readonly applied = new Set<string>()
  readonly unchecked = new Set<string>()
  readonly #rules: ReadonlyArray<RuleMetadata>

  constructor(context: CheckContext & StepContext, rules: ReadonlyArray<RuleMetadata>) {
    this.context = context
    this.#rules = rules
  }

  runs(rule: RuleMetadata): boolean {
    return this.#rules.includes(rule)
  }

  /** At once, so that the evidence shows the page as the rule saw it. */
  async report(rule: RuleMetadata, { applies, faults }: Outcome): Promise<void> {
    if (applies) this.applied.add(rule.rule)
    if (faults.length > 0) await this.context.report(faults.map((fault) => findingOf(rule, fault)))
  }
}
