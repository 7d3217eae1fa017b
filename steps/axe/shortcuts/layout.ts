import type { Area } from "../../../schemas/area.ts"
import type { VirtualNode } from "./internals.ts"

// Where the elements of a page lie. It costs one measurement each, where axe's own map of the page costs some forty.

export interface Placed extends Area {
  readonly node: VirtualNode
  readonly parent: Placed | undefined
  /** Its boxes: one for each line of an inline element. The area is the least that holds them all. */
  readonly boxes: ReadonlyArray<Area>
  /** Its place in the tree's order, and that of its last descendant. */
  readonly first: number
  last: number
}

/** In pixels: the height of the strips by which elements are looked up. */
const STRIP = 64
/** An element that spans more strips than this is one of the few that hold the page, and is always looked at. */
const MOST_STRIPS = 2000

export const areaOf = ({ left, top, right, bottom }: Area): Area => ({ left, top, right, bottom })

export const contains = (outer: Placed, inner: Placed): boolean =>
  outer.first <= inner.first && inner.first <= outer.last

export const within = (inner: Area, outer: Area): boolean =>
  inner.left >= outer.left && inner.top >= outer.top && inner.right <= outer.right && inner.bottom <= outer.bottom

export const grown = ({ left, top, right, bottom }: Area, by: number): Area => ({
  left: left - by,
  top: top - by,
  right: right + by,
  bottom: bottom + by,
})

export function centreOf({ left, top, right, bottom }: Area): Area {
  const [x, y] = [(left + right) / 2, (top + bottom) / 2]
  return { left: x, right: x, top: y, bottom: y }
}

export const touches = (a: Area, b: Area): boolean =>
  a.left <= b.right && a.right >= b.left && a.top <= b.bottom && a.bottom >= b.top

export class Layout {
  /** In the order of the flat tree. */
  readonly all: Array<Placed> = []
  /** axe leaves slots out of its tree, and so they are not here. It does map one that has a box. */
  hasSlotBoxes = false
  readonly #byNode = new Map<VirtualNode, Placed>()
  readonly #strips = new Map<number, Array<Placed>>()
  readonly #tall: Array<Placed> = []

  constructor(root: VirtualNode) {
    this.#place(root, undefined)
  }

  #place(node: VirtualNode, parent: Placed | undefined): void {
    const slots = (parent ? node.actualNode.shadowRoot : node.actualNode)?.querySelectorAll("slot")
    if (slots) this.hasSlotBoxes ||= [...slots].some((slot) => slot.getClientRects().length > 0)
    const rects = node.actualNode.getClientRects()
    const boxes: Array<Area> = []
    let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity]
    for (let index = 0; index < rects.length; index++) {
      const box = areaOf(rects[index] as DOMRect)
      boxes.push(box)
      left = Math.min(left, box.left)
      top = Math.min(top, box.top)
      right = Math.max(right, box.right)
      bottom = Math.max(bottom, box.bottom)
    }
    const placed: Placed = { node, parent, boxes, left, top, right, bottom, first: this.all.length, last: 0 }
    this.all.push(placed)
    this.#byNode.set(node, placed)
    if (bottom - top > STRIP * MOST_STRIPS) this.#tall.push(placed)
    else {
      for (let strip = Math.floor(top / STRIP); strip * STRIP <= bottom; strip++) {
        if (!this.#strips.get(strip)?.push(placed)) this.#strips.set(strip, [placed])
      }
    }
    for (const child of node.children) if (child.props.nodeType === 1) this.#place(child, placed)
    placed.last = this.all.length - 1
  }

  of(node: VirtualNode): Placed {
    return this.#byNode.get(node) as Placed
  }

  /** The elements whose area touches this one. */
  near(area: Area): Array<Placed> {
    if (area.bottom - area.top > STRIP * MOST_STRIPS) return this.all.filter((each) => touches(each, area))
    const found = this.#tall.filter((each) => touches(each, area))
    const start = Math.floor(area.top / STRIP)
    for (let strip = start; strip * STRIP <= area.bottom; strip++) {
      for (const each of this.#strips.get(strip) ?? []) {
        // One that spans several strips is taken from the first of them.
        if (touches(each, area) && (strip === start || each.top >= strip * STRIP)) found.push(each)
      }
    }
    return found
  }
}
