import { widthOf } from "../../../../schemas/area.ts"
import { remembered } from "../../../../schemas/remembered.ts"
import { clippable } from "../../page/cuts.ts"
import { areaOf, blockOf, closest, fontSizeOf, type Layout, type Placed, type Run } from "../../page/layout.ts"
import { portsOf, sightOf } from "../../page/sight.ts"

// Wider spacing has all of a page's text shaped again, twice. A page whose boxes all grow with their text is spared that.

/** A wide letter and its spacing, in em. */
const LETTER = 0.85
const FLOWING = /^(inline|block|list-item|flow-root|contents)$/

/** Whether anything but its content may set the box's height, or keep what is in it from wrapping. */
const isRigid = remembered(({ element, style, display, position, parent }: Placed): boolean => {
  if (!FLOWING.test(display) || /absolute|fixed/.test(position) || style.textWrapMode === "nowrap") return true
  if (display === "inline") return false
  const height = String(Element.prototype.computedStyleMap.call(element).get("height"))
  const isItem = parent !== undefined && !FLOWING.test(parent.display)
  return isItem || height !== "auto" || style.maxHeight !== "none" || style.aspectRatio !== "auto"
})

function hasLongWord({ node, holder }: Run): boolean {
  const longest = node.data.split(/\s/).reduce((most, { length }) => Math.max(most, length), 0)
  return longest * LETTER * fontSizeOf(holder) > widthOf(areaOf(blockOf(holder)))
}

function mayBeCut(layout: Layout, run: Run): boolean {
  const outermost = portsOf(layout, run.holder).findLast(({ clips }) => clips.x || clips.y)
  if (!outermost || sightOf(layout, run).shown.length === 0) return false
  const found = closest(run.holder, (each) => each === outermost.placed || isRigid(each))
  return (found !== undefined && isRigid(found)) || hasLongWord(run)
}

export const isAtRisk = (layout: Layout): boolean => clippable(layout).some((run) => mayBeCut(layout, run))
