import type { Area } from "../../../schemas/area.ts"
import { utils } from "./internals.ts"
import type { Placed } from "./layout.ts"
import { styleOf } from "./nodes.ts"
import { hasPseudoLayer } from "./pseudo.ts"

// Which elements axe stacks and paints in the ordinary way.

const PICTURES = new Set(["img", "canvas", "object", "iframe", "video", "svg"])
export const TRANSPARENT = "rgba(0, 0, 0, 0)"

/** With any other value of these, axe may give an element a level of its own in the stack. */
const FLAT = Object.entries({
  position: "static",
  "z-index": "auto",
  transform: "none",
  filter: "none",
  perspective: "none",
  "clip-path": "none",
  "-webkit-mask": "none",
  "mask-image": "none",
  isolation: "auto",
  "will-change": "auto",
  contain: "none",
})

/** An element that shows as it is declared, above its ancestors, all of which do too. */
export interface Plain {
  readonly style: CSSStyleDeclaration
  /** The background colour, or something that is no colour if there is a picture. */
  readonly paint: string
  readonly isWithinPositioned: boolean
  /** The boxes that cut off what overflows them. */
  readonly clips: ReadonlyArray<Area>
  /** The nearest ancestor that scrolls. axe maps what is in it apart from the page around it. */
  readonly scroller: Placed | undefined
  readonly scrolls: boolean
}

const TOP = { isWithinPositioned: false, clips: [], scroller: undefined, scrolls: false }
const plains = new WeakMap<Placed, Plain | null>()

export const isFlat = ({ node }: Placed): boolean =>
  FLAT.every(([property, flat]) => (node.getComputedStylePropertyValue(property) || flat) === flat)

function examine(placed: Placed): Plain | null {
  const { node, parent } = placed
  const above = parent ? plainOf(parent) : TOP
  if (!above) return null
  const element = node.actualNode
  const style = styleOf(node)
  const { position, overflow } = style
  const scroller = above.scrolls ? parent : above.scroller
  if (style.opacity !== "1" || style.mixBlendMode !== "normal") return null
  // axe may stack these below their ancestors.
  if (style.zIndex.startsWith("-")) return null
  if (above.isWithinPositioned && style.cssFloat !== "none" && !isFlat(placed)) return null
  // These may be mapped apart from their parents.
  if (position === "fixed" || (position === "absolute" && scroller)) return null
  if (hasPseudoLayer(element)) return null
  return {
    style,
    paint: PICTURES.has(node.props.nodeName) || style.backgroundImage !== "none" ? "picture" : style.backgroundColor,
    isWithinPositioned: above.isWithinPositioned || position !== "static",
    clips: overflow === "hidden" ? [...above.clips, node.boundingClientRect] : above.clips,
    scroller,
    scrolls: parent !== undefined && overflow !== "visible" && utils.getScroll(element) !== undefined,
  }
}

export function plainOf(placed: Placed): Plain | null {
  const known = plains.get(placed)
  if (known !== undefined) return known
  const plain = examine(placed)
  plains.set(placed, plain)
  return plain
}
