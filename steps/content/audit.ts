import type { Frame, PageScript } from "../../schemas/frame.ts"
import { findingOf } from "../../schemas/rule.ts"
import type { CheckContext, Checked, StepContext } from "../../schemas/step.ts"
import { Deferral } from "./clicking.ts"
import type * as Examine from "./page/examine.ts"
import source from "./page/examine.ts?script"
import type { Placement } from "./page/facts.ts"
import type { ContentRule, Decided, Noted } from "./rule.ts"

const script: PageScript<typeof Examine> = { source }

interface Examined {
  readonly outcomes: Array<Examine.Outcome & { readonly frame: Frame }>
  readonly unchecked: Array<string>
}

const firstLine = (error: unknown): string => (error as Error).message.split("\n", 1).join("")

const broken = (rule: string, cause: string): string =>
  `The rule ${rule} broke on this page: ${cause}. Disable it to audit the rest.`

/** One call for each frame, depth first. */
async function examine(frame: Frame, placement: Placement, rules: Examine.Request["rules"]): Promise<Examined> {
  const { isTop, isVisible } = placement
  const { outcomes, frames } = await frame.call(script, "examine", { isTop, isVisible, rules })
  const examined: Examined = { outcomes: outcomes.map((outcome) => ({ ...outcome, frame })), unchecked: [] }
  for (const child of frames) {
    try {
      const inner = await examine(await frame.enter(child.owner), child, rules)
      examined.outcomes.push(...inner.outcomes)
      examined.unchecked.push(...inner.unchecked)
    } catch (error) {
      if (child.isEmbedded) continue
      examined.unchecked.push(
        `The frame ${child.address} was not scanned: ${firstLine(error)}. Make it load, or hide it from the page.`,
      )
    }
  }
  return examined
}

async function decide(
  rule: ContentRule,
  notes: Array<Noted<unknown>>,
  context: CheckContext & StepContext,
): Promise<Decided & { isDeferred?: true }> {
  if (notes.length === 0 || !rule.load) return {}
  try {
    return await (await rule.load()).decide(notes as Array<Noted<never>>, context)
  } catch (error) {
    context.signal.throwIfAborted()
    if (error instanceof Deferral) return { isDeferred: true }
    return { unchecked: [broken(rule.rule, firstLine(error))] }
  }
}

export async function audit(rules: ReadonlyArray<ContentRule>, context: CheckContext & StepContext): Promise<Checked> {
  const asked = rules.map(({ rule, settles }) => ({
    rule,
    earlier: context.earlier.filter((finding) => settles?.includes(finding.rule)),
  }))
  const { outcomes, unchecked } = await examine(context.frame, { isTop: true, isVisible: true }, asked)
  const parts: Array<Required<Pick<Checked, "findings" | "acquittals" | "applied" | "deferred">>> = []
  for (const rule of rules) {
    const own = outcomes.filter((outcome) => outcome.rule === rule.rule)
    const notes = own.flatMap(({ notes, frame }) => notes.map((note) => ({ ...note, frame })))
    const decided = await decide(rule, notes, context)
    const all = [...own, decided]
    unchecked.push(...own.flatMap(({ error }) => (error ? broken(rule.rule, error) : [])), ...(decided.unchecked ?? []))
    parts.push({
      findings: all.flatMap(({ faults = [] }) => faults.map((fault) => findingOf(rule, fault))),
      acquittals: all.flatMap(({ acquittals = [] }) => acquittals),
      applied: own.some(({ hasApplied }) => hasApplied) ? [rule.rule] : [],
      deferred: decided.isDeferred ? [rule.rule] : [],
    })
  }
  return {
    findings: parts.flatMap(({ findings }) => findings),
    acquittals: parts.flatMap(({ acquittals }) => acquittals),
    applied: parts.flatMap(({ applied }) => applied),
    deferred: parts.flatMap(({ deferred }) => deferred),
    unchecked: [...new Set(unchecked)],
  }
}
