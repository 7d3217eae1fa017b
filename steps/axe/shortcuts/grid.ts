import type { Area } from "../../../schemas/area.ts"
import { blockAround } from "./contrast.ts"
import type { VirtualNode } from "./internals.ts"
import { centreOf, grown, within, type Layout, type Placed } from "./layout.ts"
import { plainOf } from "./plain.ts"
import { linesOf } from "./stack.ts"

// To learn what overlaps what, axe maps every element of the page into a grid, which is a third of a scan. Three rules
// ask the grid, and only about the places of the elements that they judge. So it is shown those places alone.

/** In pixels: the spacing that `target-size` looks for, and a little for rounding. */
const REACH = { target: 26, overlap: 2 }

export interface Askers {
  /** Whose background is asked for. */
  readonly texts: ReadonlyArray<VirtualNode>
  /** Whose background is asked for, with that of the block around them. */
  readonly links: ReadonlyArray<VirtualNode>
  readonly targets: ReadonlyArray<VirtualNode>
}

/** axe asks about the middle of each line of an element's text, or of its box, as far as that is not cut off. */
function spotsOf(placed: Placed): Array<Area> {
  const areas = [placed.node.boundingClientRect, ...linesOf(placed)]
  const isWhole = plainOf(placed)?.clips.every((clip) => areas.every((area) => within(area, clip)))
  return isWhole ? areas.map(centreOf) : [placed]
}

/** The elements that can bear on what is asked, with their ancestors. */
export function bearingOn(layout: Layout, { texts, links, targets }: Askers): Set<Node> {
  const kept = new Set<Placed>()
  const keep = (placed: Placed | undefined): void => {
    for (let at = placed; at && !kept.has(at); at = at.parent) kept.add(at)
  }
  const keepNear = (area: Area, reach: number): Array<Placed> => {
    const found = layout.near(grown(area, reach))
    found.forEach(keep)
    return found
  }

  // Beneath an element that scrolls or is fixed, axe takes what lies at the middle of its container.
  const centred = new Set<Placed>()
  const keepUnder = (placed: Placed): void => {
    keep(placed)
    for (const spot of spotsOf(placed)) keepNear(spot, REACH.overlap)
    for (let at = placed.parent; at && !centred.has(at); at = at.parent) {
      centred.add(at)
      keepNear(centreOf(at.node.boundingClientRect), REACH.overlap)
    }
  }
  for (const node of texts) keepUnder(layout.of(node))

  for (const node of new Set(links.flatMap((link) => [link, blockAround(link) ?? link]))) keepUnder(layout.of(node))

  // A neighbour's own area is what is left of it beneath whatever overlaps it.
  const neighbours = new Set<Placed>()
  for (const target of targets.map((node) => layout.of(node))) {
    layout.all.slice(target.first, target.last + 1).forEach(keep)
    for (const each of keepNear(target, REACH.target)) neighbours.add(each)
  }
  for (const each of neighbours) if (each.node.isFocusable) keepNear(each, REACH.overlap)
  return new Set(kept.values().map(({ node }) => node.actualNode))
}

/**
 * axe fills its grid from a tree walker, which it uses for nothing else. This gives the document, in this world alone,
 * one that passes over all but `shown`. Returns a function that takes it away again.
 */
export function narrowGrid(document: Document, shown: () => Set<Node> | undefined): () => void {
  const value = (root: Node, whatToShow: number): TreeWalker => {
    const nodes = shown()
    // A slot is not in axe's tree, but its fallback content is.
    const isShown = (node: Node): boolean => nodes?.has(node) || (node as Element).localName === "slot"
    const filter =
      nodes && ((node: Node): number => (isShown(node) ? NodeFilter.FILTER_ACCEPT : NodeFilter.FILTER_REJECT))
    return Document.prototype.createTreeWalker.call(document, root, whatToShow, filter)
  }
  Reflect.defineProperty(document, "createTreeWalker", { value, configurable: true })
  return () => void Reflect.deleteProperty(document, "createTreeWalker")
}
