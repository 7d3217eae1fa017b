import type { ElementRef } from "../../../../schemas/frame.ts"
import type { Fault, RuleMetadata } from "../../../../schemas/rule.ts"
import type { Earlier } from "../../../../schemas/step.ts"
import type { Document } from "../../documents.ts"
import { script, type Session } from "../../session.ts"
import { contrastEnhanced } from "../contrast-enhanced/index.ts"
import { contrast } from "./index.ts"
import type { Level } from "./levels.ts"
import { photograph } from "./photograph.ts"
import { verdictOn } from "./verdict.ts"

const LEVELS: ReadonlyArray<{ level: Level; rule: RuleMetadata; twin: string }> = [
  { level: "minimum", rule: contrast, twin: "axe/color-contrast" },
  { level: "enhanced", rule: contrastEnhanced, twin: "axe/color-contrast-enhanced" },
]

const FAILS_MINIMUM = "It fails the minimum contrast too, and is reported as that."

export async function judgeContrast(session: Session, document: Document): Promise<void> {
  const levels = LEVELS.filter(({ rule }) => session.runs(rule))
  const highest = levels.at(-1)
  if (!highest || document.around?.isBehindModal) return
  const earlier = session.context.earlier.filter(
    ({ rule, element }) => element?.frame === document.id && levels.some(({ twin }) => twin === rule),
  )
  const elementsOf = (wanted: Earlier["kind"]): Array<ElementRef> =>
    earlier.flatMap(({ kind, element }) => (kind === wanted && element ? [element] : []))
  const question = { level: highest.level, failed: elementsOf("violation"), undecided: elementsOf("review") }
  const { subjects, hasText, needsPixels } = await document.frame.call(script, "surveyContrast", question)
  const readings = needsPixels ? await photograph(session, document, { subjects, level: highest.level }) : undefined
  const kinds = new Map(earlier.map(({ rule, element, kind }) => [`${rule} ${element?.index}`, kind]))

  const failed = new Set<number>()
  for (const { level, rule, twin } of levels) {
    const faults: Array<Fault> = []
    for (const [index, subject] of subjects.entries()) {
      const { element } = subject
      const verdict = verdictOn(subject, readings?.get(index), level)
      const axeSays = kinds.get(`${twin} ${element.index}`)
      if (failed.has(index)) {
        if (axeSays === "review") session.acquittals.push({ rule: twin, element, reason: FAILS_MINIMUM })
      } else if (verdict.outcome === "passed") {
        if (axeSays) session.acquittals.push({ rule: twin, element, reason: verdict.reason })
      } else if (verdict.outcome === "faulted") {
        const { fault } = verdict
        if (fault.kind === "violation" || axeSays === "violation") failed.add(index)
        // Where axe has said as much, its finding is the one kept.
        const isMoot = fault.kind === "review" && !/[\p{L}\p{N}]/u.test(subject.excerpt)
        if (!isMoot && axeSays !== "violation" && axeSays !== fault.kind) faults.push(fault)
      }
    }
    await session.report(rule, { applies: hasText, faults })
  }
}
