import type { ElementRef, PageScope } from "../../../schemas/frame.ts"
import type { Fault } from "../../../schemas/rule.ts"
import type { Acquittal, Earlier } from "../../../schemas/step.ts"
import type { PageRule } from "../rule.ts"
import { PAGE_RULES } from "../rules/page.ts"
import { Facts, type Placement } from "./facts.ts"

export interface Request extends Placement {
  /** Each rule, with the findings of other steps that it may prove wrong. */
  readonly rules: ReadonlyArray<{ readonly rule: string; readonly earlier: ReadonlyArray<Earlier> }>
}

export interface Outcome {
  readonly rule: string
  readonly hasApplied: boolean
  readonly faults: Array<Fault>
  readonly notes: Array<{ readonly note: unknown; readonly element?: ElementRef }>
  readonly acquittals: Array<Acquittal>
  readonly error?: string
}

export interface InnerFrame extends Placement {
  readonly owner: ElementRef
  readonly address: string
  /** It is an `object` or an `embed`, which may as well hold a picture, or nothing. */
  readonly isEmbedded: boolean
}

const isElement = (target: unknown): target is Element =>
  typeof target === "object" && target !== null && "nodeType" in target && "tagName" in target

function acquittalsOf(
  rule: PageRule<unknown, unknown>,
  earlier: ReadonlyArray<Earlier>,
  facts: Facts,
): Array<Acquittal> {
  const { scope, document } = facts
  const { frame } = scope.ref(document.documentElement)
  return earlier.flatMap(({ rule: other, element }) => {
    const reason = element?.frame === frame && rule.acquits?.(scope.element(element), facts, other)
    return reason ? [{ rule: other, element, reason }] : []
  })
}

function apply({ rule, earlier }: Request["rules"][number], facts: Facts): Outcome {
  const pageRule = PAGE_RULES[rule] as PageRule<unknown, unknown>
  const { faults, notes }: Pick<Outcome, "faults" | "notes"> = { faults: [], notes: [] }
  const refOf = (target: unknown): ElementRef | undefined => (isElement(target) ? facts.scope.ref(target) : undefined)
  try {
    const targets = [...pageRule.appliesTo(facts)]
    for (const target of targets) {
      const verdict = pageRule.expects(target, facts)
      if (verdict === undefined) continue
      if ("note" in verdict) notes.push({ note: verdict.note, element: refOf(target) })
      // A defect has one list of ACT rules, so its findings must agree on it.
      else faults.push({ cause: verdict.act?.join(), ...verdict, element: refOf(verdict.element ?? target) })
    }
    return { rule, hasApplied: targets.length > 0, faults, notes, acquittals: acquittalsOf(pageRule, earlier, facts) }
  } catch (error) {
    return { rule, hasApplied: false, faults, notes, acquittals: [], error: (error as Error).message }
  }
}

function framesIn(facts: Facts): Array<InnerFrame> {
  return facts
    .all<HTMLIFrameElement | HTMLObjectElement>("iframe, frame, object[data], embed[src]")
    .filter((owner) => facts.isExposed(owner))
    .map((owner) => ({
      owner: facts.scope.ref(owner),
      address: "data" in owner ? owner.data : owner.src || "about:srcdoc",
      isEmbedded: !owner.localName.endsWith("frame"),
      isTop: false,
      isVisible: facts.isVisible(owner),
    }))
}

/** Runs the rules on one document. */
export function examine(scope: PageScope, request: Request): { outcomes: Array<Outcome>; frames: Array<InnerFrame> } {
  const facts = new Facts(scope, request)
  return { outcomes: request.rules.map((rule) => apply(rule, facts)), frames: framesIn(facts) }
}
