import type { Area } from "../../../schemas/area.ts"
import { commons, type VirtualNode } from "./internals.ts"
import { areaOf, centreOf, contains, grown, touches, within, type Layout, type Placed } from "./layout.ts"
import { isFlat, plainOf, TRANSPARENT } from "./plain.ts"

// What axe would find beneath a text, where that is beyond doubt.

/** axe rounds positions down, so a point this near an edge may count as on either side. */
const ROUNDING = 1

const hasWords = ({ nodeType, nodeValue }: Pick<Node, "nodeType" | "nodeValue">): boolean =>
  nodeType === 3 && /\S/.test(nodeValue ?? "")

export const isText = ({ props }: VirtualNode): boolean => hasWords(props)

/** The boxes of an element's own text. axe does not measure text that a slot or a shadow root gives it. */
export function linesOf({ node }: Placed): Array<Area> {
  const range = node.actualNode.ownerDocument.createRange()
  const lines: Array<Area> = []
  for (let child = node.actualNode.firstChild; child; child = child.nextSibling) {
    if (!hasWords(child)) continue
    range.selectNodeContents(child)
    const rects = range.getClientRects()
    for (let index = 0; index < rects.length; index++) lines.push(areaOf(rects[index] as DOMRect))
  }
  return lines
}

const flatBlocks = new WeakMap<Placed, boolean>()

function isFlatBlock(placed: Placed): boolean {
  if (!flatBlocks.has(placed)) {
    const plain = plainOf(placed)
    flatBlocks.set(placed, plain?.scrolls === false && !plain.style.display.includes("inline") && isFlat(placed))
  }
  return flatBlocks.get(placed) === true
}

/** An element and its ancestors, as far as they do not hold `other` too. */
function branchOf(placed: Placed, other: Placed): Array<Placed> {
  const branch = []
  for (let at: Placed | undefined = placed; at && !contains(at, other); at = at.parent) branch.push(at)
  return branch
}

const floats = (placed: Placed): boolean => plainOf(placed)?.style.cssFloat !== "none"
const isRaised = (placed: Placed): boolean => floats(placed) || plainOf(placed)?.style.position !== "static"

/**
 * An earlier block that paints nothing, as a table's column is, lies beneath the text and changes no colour. One that
 * floats lies beneath only what floats too, or is positioned.
 */
function isEmptyBeneath(other: Placed, text: Placed, spot: Area): boolean {
  const plain = other.last < text.first && plainOf(other)
  if (!plain || plain.paint !== TRANSPARENT || !plain.clips.every((clip) => within(spot, clip))) return false
  const branch = branchOf(other, text)
  return branch.every(isFlatBlock) && (!branch.some(floats) || branchOf(text, other).some(isRaised))
}

/**
 * The elements at the middle of an area, innermost first, provided that `inner` is on top and only its ancestors are
 * painted. Beneath a box that scrolls, axe takes what lies at the middle of that box.
 */
export function layersAt(layout: Layout, inner: Placed, area: Area, isScroller = false): Array<Placed> | undefined {
  const plain = plainOf(inner)
  const spot = grown(centreOf(area), ROUNDING)
  if (!plain || (isScroller && !plain.clips.every((clip) => within(spot, clip)))) return undefined
  const { scroller } = plain
  const layers: Array<Placed> = []
  for (const each of layout.near(spot)) {
    if (scroller && (each === scroller || !contains(scroller, each))) continue
    if (isScroller && each !== inner && contains(inner, each) && plainOf(each)) continue
    const isAround = each.boxes.some((box) => within(spot, box))
    if (isAround && (contains(each, inner) || isEmptyBeneath(each, inner, spot))) layers.push(each)
    else if (each.boxes.some((box) => touches(box, spot)) && commons.dom.isVisibleOnScreen(each.node)) return undefined
  }
  if (!layers.includes(inner)) return undefined
  layers.sort((a, b) => b.first - a.first)
  if (!scroller) return layers
  const beneath = beneathScroller(layout, scroller)
  return beneath && [...layers, ...beneath]
}

const beneaths = new WeakMap<Placed, Array<Placed> | undefined>()

function beneathScroller(layout: Layout, scroller: Placed): Array<Placed> | undefined {
  if (!beneaths.has(scroller)) {
    const { node } = scroller
    const isShown = commons.dom.isVisibleOnScreen(node)
    beneaths.set(scroller, isShown ? layersAt(layout, scroller, node.boundingClientRect, true) : undefined)
  }
  return beneaths.get(scroller)
}
