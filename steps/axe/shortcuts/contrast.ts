import { commons, utils, type VirtualNode } from "./internals.ts"
import { areaOf, centreOf, contains, grown, touches, within, type Area, type Layout, type Placed } from "./layout.ts"

// Most of a scan is `color-contrast`, and nearly all text passes it with ease. This proves the easy passes: opaque text
// on top of nothing but its ancestors, the nearest painted one plain, opaque and all around it. All doubt goes to axe.

/** Above what any size of text needs at level AA, by more than rounding. */
const AMPLE = 4.51
const FIELDS = new Set(["input", "select", "textarea"])
const PICTURES = new Set(["img", "canvas", "object", "iframe", "video", "svg"])
const TRANSPARENT = "rgba(0, 0, 0, 0)"
const CANVAS = "rgb(255, 255, 255)"
/** Text with one of these is no mere icon, which axe would ask a person about. */
const ORDINARY = /[!-~\u00c0-\u052f\u3041-\ud7a3]/
/** axe rounds positions down, so a point this near an edge may count as on either side. */
const ROUNDING = 1

/** An element that shows as it is declared, above its ancestors, all of which do too. */
interface Plain {
  readonly style: CSSStyleDeclaration
  /** The background colour, or something that is no colour if there is a picture. */
  readonly paint: string
  readonly isWithinPositioned: boolean
  /** The boxes that cut off what overflows them. */
  readonly clips: ReadonlyArray<Area>
}

const plains = new WeakMap<Placed, Plain | null>()
const ratios = new Map<string, number>()

const isOpaque = (color: string): boolean => color.startsWith("rgb(")

function hasPseudoLayer(window: Window, element: Element, pseudo: string): boolean {
  const style = window.getComputedStyle(element, pseudo)
  return style.content !== "none" && style.position === "absolute"
}

function examine({ node, parent }: Placed): Plain | null {
  const above = parent ? plainOf(parent) : { isWithinPositioned: false, clips: [] }
  if (!above) return null
  const element = node.actualNode
  const window = element.ownerDocument.defaultView as Window
  const style = window.getComputedStyle(element)
  const { position, overflow } = style
  if (style.opacity !== "1" || style.mixBlendMode !== "normal") return null
  // axe may stack these below their ancestors, and it maps what is fixed or scrolls apart from the page around it.
  if (style.zIndex.startsWith("-") || (above.isWithinPositioned && style.cssFloat !== "none")) return null
  if (position === "fixed" || (parent && overflow !== "visible" && utils.getScroll(element))) return null
  if (hasPseudoLayer(window, element, ":before") || hasPseudoLayer(window, element, ":after")) return null
  return {
    style,
    paint: PICTURES.has(node.props.nodeName) || style.backgroundImage !== "none" ? "picture" : style.backgroundColor,
    isWithinPositioned: above.isWithinPositioned || position !== "static",
    clips: overflow === "hidden" ? [...above.clips, node.boundingClientRect] : above.clips,
  }
}

function plainOf(placed: Placed): Plain | null {
  if (!plains.has(placed)) plains.set(placed, examine(placed))
  return plains.get(placed) ?? null
}

function ratioOf(foreground: string, background: string): number {
  const key = foreground + background
  const { color } = commons
  const ratio =
    ratios.get(key) ??
    color.getContrast(new color.Color().parseString(background), new color.Color().parseString(foreground))
  ratios.set(key, ratio)
  return ratio
}

const isText = ({ props }: VirtualNode): boolean => props.nodeType === 3 && /\S/.test(props.nodeValue ?? "")

function linesOf({ node }: Placed): Array<Area> {
  const range = node.actualNode.ownerDocument.createRange()
  const lines: Array<Area> = []
  for (const child of node.children.filter(isText)) {
    range.selectNodeContents(child.actualNode)
    const rects = range.getClientRects()
    for (let index = 0; index < rects.length; index++) lines.push(areaOf(rects[index] as DOMRect))
  }
  return lines
}

/** The elements at the middle of a line, provided that they are the text's element and ancestors of it. */
function layersAt(layout: Layout, text: Placed, line: Area): Array<Placed> | undefined {
  const spot = grown(centreOf(line), ROUNDING)
  const layers: Array<Placed> = []
  for (const each of layout.near(spot)) {
    const isAround = each.boxes.some((box) => within(spot, box))
    if (isAround && contains(each, text)) layers.push(each)
    else if (each.boxes.some((box) => touches(box, spot)) && commons.dom.isVisibleOnScreen(each.node)) return undefined
  }
  return layers.includes(text) ? layers.sort((a, b) => b.first - a.first) : undefined
}

function surrounds({ node, parent }: Placed, { style }: Plain, lines: ReadonlyArray<Area>): boolean {
  if (style.display === "inline") return true
  const { left, top, right, bottom } = node.boundingClientRect
  // For the root, and for what may scroll, axe measures from the same corner by the size of the content.
  const byContent = !parent || style.overflow === "auto" || style.overflow === "scroll"
  const { scrollWidth, scrollHeight } = byContent ? node.actualNode : { scrollWidth: Infinity, scrollHeight: Infinity }
  const area = { left, top, right: Math.min(right, left + scrollWidth), bottom: Math.min(bottom, top + scrollHeight) }
  return lines.every((line) => within(line, area))
}

function backgroundOf(layout: Layout, text: Placed, { clips }: Plain): string | undefined {
  const all = linesOf(text)
  const lines = all.filter(({ left, top, right, bottom }) => right - left >= 1 && bottom - top >= 1)
  if (
    !all.every((line) => within(centreOf(line), text)) ||
    !lines.every((line) => clips.every((clip) => within(line, clip)))
  )
    return undefined
  const [layers, ...others] = lines.map((line) => layersAt(layout, text, line))
  if (
    !layers ||
    !others.every((other) => other?.length === layers.length && other.every((each, index) => each === layers[index]))
  )
    return undefined

  // The backgrounds of the root and the body also fill the canvas, beyond their own boxes.
  const root = layout.all[0] as Placed
  const body = layout.of(utils.getNodeFromTree(root.node.actualNode.ownerDocument.body))
  const painted = [...layers, body, root].find((layer) => plainOf(layer)?.paint !== TRANSPARENT)
  const plain = painted && plainOf(painted)
  if (!painted) return CANVAS
  if (!plain || !isOpaque(plain.paint) || !layers.includes(painted)) return undefined
  return commons.dom.isVisibleOnScreen(painted.node) && surrounds(painted, plain, lines) ? plain.paint : undefined
}

export const hasNoText = (node: VirtualNode): boolean => !FIELDS.has(node.props.nodeName) && !node.children.some(isText)

export function hasAmpleContrast(node: VirtualNode, layout: Layout): boolean {
  const isOrdinary = (child: VirtualNode): boolean => isText(child) && ORDINARY.test(child.props.nodeValue ?? "")
  if (FIELDS.has(node.props.nodeName) || !node.children.some(isOrdinary)) return false
  const text = layout.of(node)
  const plain = text.boxes.length > 0 && plainOf(text)
  if (!plain) return false
  const { webkitTextFillColor: color, textShadow, webkitTextStrokeWidth } = plain.style
  if (!isOpaque(color) || textShadow !== "none" || webkitTextStrokeWidth !== "0px") return false
  const background = backgroundOf(layout, text, plain)
  return background !== undefined && ratioOf(color, background) > AMPLE
}
