import { LOADED } from "../../../../schemas/vocabulary.ts"
import { byCollapsing } from "../../bypass/collapsible.ts"
import { compare, faultOf, type Way } from "../../bypass/compare.ts"
import { byHeading, byLandmark, byLink, hasHeadingPast } from "../../bypass/expectations.ts"
import type { Outline } from "../../bypass/outline.ts"
import type { Decide, Decided } from "../../rule.ts"

const ANY: Way = {
  async outcomeOf(outline, block, context) {
    const outcomes = [byHeading, byLandmark, byLink].map((by) => by(outline, block))
    if (!outcomes.includes("passed")) outcomes.push(await byCollapsing(block, outline, context))
    if (outcomes.includes("passed")) return "passed"
    // ACT wants the heading visible, but a screen reader can jump to one that is not.
    return outcomes.includes("unsure") || hasHeadingPast(outline, block, "unseen-heading") ? "unsure" : "failed"
  },
  lack: "no heading, landmark, link or control leads past it",
  question: "No visible heading, landmark or link leads past it. Check whether anything else does, or collapses it.",
}

const UNCOMPARED = "None of the pages that this one links to could be read. Check that what they share can be bypassed."

export const decide: Decide<Outline> = async ([noted], context): Promise<Decided> => {
  if (!noted || context.view.state !== LOADED) return {}
  const { note: outline, element } = noted
  const fault = await faultOf(ANY, outline, context)
  if (fault) return { faults: [{ ...fault, element }] }
  const { blocks, compared, hasGaps } = await compare(context, outline)
  if (compared === 0 && hasGaps) {
    const hasWay = outline.marks.some(({ kind, from }) => from > 0 && ["heading", "main", "target"].includes(kind))
    return hasWay ? {} : { faults: [{ kind: "review", message: UNCOMPARED, element }] }
  }
  // The linked pages were read without their scripts, which may add a menu.
  if (blocks.length === 0 && outline.hasScripts) return {}
  const reason =
    blocks.length > 0
      ? "The block that the page shares with those it links to can be bypassed."
      : "The page shares no block ahead of its own content with the first pages that it links to."
  return { acquittals: [{ rule: "axe/bypass", element, reason }] }
}
