import { heightOf } from "../../../../schemas/area.ts"
import { clippable, culpritOf, cutsOf, excuseFor, type Cut, type Uncut } from "../../page/cuts.ts"
import { faultsOf, verdictOf, type Outcome } from "../../page/faults.ts"
import { areaOf, fontSizeOf, quote, type Layout } from "../../page/layout.ts"

// https://www.w3.org/WAI/standards-guidelines/act/rules/59br37/

/** What browsers make of `line-height: normal`, in em. */
const NORMAL_LINE = 1.2

/** Text that is wholly out of sight is not the rule's concern. */
const applies = ({ isShown }: Cut): boolean => isShown

/** The rule lets a box be one line high, so that it drops whole words. A box that cuts that line through is no such. */
function showsOneLine({ port: { placed, area }, axis, isThrough }: Cut): boolean {
  if (!placed || axis === "x") return false
  const { lineHeight, overflowY, paddingTop, paddingBottom } = placed.style
  const line = lineHeight === "normal" ? NORMAL_LINE * fontSizeOf(placed) : parseFloat(lineHeight)
  const content = heightOf(area) - parseFloat(paddingTop) - parseFloat(paddingBottom)
  const height = overflowY === "clip" ? content : heightOf(areaOf(placed))
  return Math.abs(line - height) <= 1 || (line > height && !isThrough)
}

function excuseOf(cut: Cut, before: Uncut): string | undefined {
  const isExcerpt = !cut.isThrough && cut.axis === "y" && before.ports.has(cut.port.placed?.element)
  return excuseFor(cut) ?? (isExcerpt ? "it ends between two lines without zoom too, as an excerpt does" : undefined)
}

export function judgeZoom(layout: Layout, before: Uncut): Outcome {
  const failing = cutsOf(layout).filter((cut) => applies(cut) && !showsOneLine(cut))
  const blames = failing.map((cut) => {
    const side = cut.axis === "x" ? "at the side" : "at the top or bottom"
    const seen = `At 200% zoom (640 by 512 pixels), the text ${quote(cut.run.node.data)} is cut off ${side}`
    return { culprit: culpritOf(cut), ...verdictOf(seen, excuseOf(cut, before)) }
  })
  return { applies: clippable(layout).length > 0, faults: faultsOf(layout, blames) }
}
