import type { PageScript } from "../../../schemas/frame.ts"
import { remembered } from "../../../schemas/remembered.ts"
import type { CheckContext } from "../../../schemas/step.ts"
import { prepareToClick } from "../clicking.ts"
import type { Block } from "./block.ts"
import type * as Collapse from "./collapse.ts"
import source from "./collapse.ts?script"
import { controlsBefore, isInDetails, type Outcome } from "./expectations.ts"
import type { Outline } from "./outline.ts"

const script: PageScript<typeof Collapse> = { source }

const MOST_TOGGLES = 3

/** Controls are tried only where all of them say that they hide something, since any other may not undo itself. */
export const byCollapsing = remembered(
  async (block: Block, outline: Outline, context: CheckContext): Promise<Outcome> => {
    if (isInDetails(outline, block)) return "passed"
    const early = controlsBefore(outline, block)
    const controls = outline.marks.filter((mark) => mark.toggle || early.includes(mark))
    if (controls.length === 0) return "failed"
    const toggles = controls.flatMap(({ toggle }) => (toggle && !context.isDestructive(toggle) ? [toggle.element] : []))
    const watched = outline.pieces.slice(block.from, block.to).flatMap(({ element }) => element ?? [])
    if (toggles.length < controls.length || toggles.length > MOST_TOGGLES || watched.length === 0) return "unsure"
    if (!(await prepareToClick(context))) return "unsure"
    const { hidden, allAct } = await context.frame.call(script, "tryToggles", { toggles, block: watched })
    if (hidden >= watched.length / 2) return "passed"
    return hidden === 0 && allAct ? "failed" : "unsure"
  },
)
