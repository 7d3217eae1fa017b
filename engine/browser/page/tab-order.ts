import { ancestryOf, boxOf } from "../../../schemas/dom.ts"
import type { ElementRef, PageScope } from "../../../schemas/frame.ts"
import type { Box } from "../../../schemas/results.ts"

/** Where an element lies in its viewport, or null if it is not displayed, or is scrolled out of a box around it. */
export function placesOf(scope: PageScope, refs: ReadonlyArray<ElementRef>): Array<Box | null> {
  const { body, documentElement } = scope.document
  return refs.map((ref) => {
    const element = scope.element(ref)
    const [box] = Element.prototype.getClientRects.call(element)
    if (!box) return null
    const cutsOff = (outer: Element): boolean => {
      if (outer === body || outer === documentElement) return false
      const { top, right, bottom, left } = boxOf(outer)
      const isApart = box.top > bottom || box.bottom < top || box.left > right || box.right < left
      return isApart && scope.window.getComputedStyle(outer).overflow !== "visible"
    }
    return ancestryOf(element).some(cutsOff) ? null : { x: box.x, y: box.y, width: box.width, height: box.height }
  })
}
