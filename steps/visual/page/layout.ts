import type { Area } from "../../../schemas/area.ts"
import { boxOf, matches, read, shadowOf } from "../../../schemas/dom.ts"
import type { PageScope } from "../../../schemas/frame.ts"
import { remembered } from "../../../schemas/remembered.ts"

// One pass over the flat tree, which every rule reads. It holds until the page is resized, restyled or scrolled.

/** A rendered element. */
export interface Placed {
  readonly element: Element
  readonly style: CSSStyleDeclaration
  readonly parent: Placed | undefined
  readonly display: string
  readonly position: string
  /** The nearest box that clips or scrolls this one. The viewport is not among them. */
  readonly frame: Placed | undefined
  /** Whether it clips or scrolls its own content. */
  readonly hasOverflow: boolean
}

/** A text node that is more than white space. */
export interface Run {
  readonly node: Text
  readonly holder: Placed
}

export interface Layout {
  readonly scope: PageScope
  /** Parents come before their children. */
  readonly placed: ReadonlyArray<Placed>
  readonly runs: ReadonlyArray<Run>
  /** The element whose `overflow` the viewport takes: https://drafts.csswg.org/css-overflow/#overflow-propagation */
  readonly viewportStyle: CSSStyleDeclaration | undefined
}

const XHTML = "http://www.w3.org/1999/xhtml"
/** Their children are not laid out as text of the page. */
const SEALED = new Set(["select", "textarea", "iframe", "video", "audio", "canvas", "noscript", "progress", "meter"])
const NO_OVERFLOW = /^(inline|contents|table-row|table-(row|header|footer)-group)$/

export function closest(from: Placed | undefined, test: (placed: Placed) => boolean): Placed | undefined {
  let at = from
  while (at && !test(at)) at = at.parent
  return at
}

export const isInside = (placed: Placed, selector: string): boolean =>
  closest(placed, ({ element }) => matches(element, selector)) !== undefined

export const blockOf = (placed: Placed): Placed =>
  closest(placed, ({ display }) => display !== "inline" && display !== "contents") ?? placed

/** The box that clips or scrolls what stands directly in this one. */
export const frameWithin = (placed: Placed): Placed | undefined => (placed.hasOverflow ? placed : placed.frame)

const holdsFixed = ({ style }: Placed): boolean =>
  [style.transform, style.translate, style.filter, style.perspective].some((value) => value !== "none") ||
  /paint|layout|strict|content/.test(style.contain) ||
  style.willChange.includes("transform")

/** A positioned box escapes the `overflow` of all ancestors below its containing block. */
function containerOf(element: Element, position: string, parent: Placed | undefined): Placed | undefined {
  if (position !== "absolute" && position !== "fixed") return parent
  if (matches(element, ":modal, :popover-open")) return undefined
  return closest(parent, (each) => (position === "absolute" && each.position !== "static") || holdsFixed(each))
}

function nodesIn(element: Element, name: string): ArrayLike<Node> {
  if (SEALED.has(name)) return []
  if (name === "details" && !(element as HTMLDetailsElement).open) return element.querySelectorAll(":scope > summary")
  const assigned = name === "slot" ? (element as HTMLSlotElement).assignedNodes() : []
  if (assigned.length > 0) return assigned
  return shadowOf(element)?.childNodes ?? read(element, "childNodes")
}

export function layoutOf(scope: PageScope): Layout {
  const { window, document } = scope
  const { documentElement: root, body } = document
  const placed: Array<Placed> = []
  const runs: Array<Run> = []
  if (!root) return { scope, placed, runs, viewportStyle: undefined }
  const ofViewport = body && window.getComputedStyle(root).overflow === "visible" ? body : root

  const due: Array<[Node, Placed | undefined]> = [[root, undefined]]
  for (let next = due.pop(); next; next = due.pop()) {
    const [node, parent] = next
    if (node.nodeType === Node.TEXT_NODE) {
      if (parent && /\S/.test((node as Text).data)) runs.push({ node: node as Text, holder: parent })
      continue
    }
    if (node.nodeType === Node.COMMENT_NODE || node.nodeType === Node.PROCESSING_INSTRUCTION_NODE) continue
    if (node.nodeType === Node.CDATA_SECTION_NODE) continue
    const element = node as Element
    const style = window.getComputedStyle(element)
    const { display, position } = style
    if (display === "none") continue
    const container = containerOf(element, position, parent)
    const hasOverflow =
      !NO_OVERFLOW.test(display) && element !== root && element !== ofViewport && style.overflow !== "visible"
    const own = { element, style, parent, display, position, frame: container && frameWithin(container), hasOverflow }
    placed.push(own)
    if (read(element, "namespaceURI") !== XHTML) continue
    const children = nodesIn(element, read(element, "localName"))
    for (let index = children.length - 1; index >= 0; index--) due.push([children[index] as Node, own])
  }
  return { scope, placed, runs, viewportStyle: window.getComputedStyle(ofViewport) }
}

export const areaOf = remembered(({ element }: Placed): Area => boxOf(element))

export const fontSizeOf = remembered(({ style }: Placed): number => parseFloat(style.fontSize))

/** Its letters are drawn as one picture. */
export const isInIconFont = ({ style }: Placed): boolean => /^[^,]*(icon|symbols|awesome|glyph)/i.test(style.fontFamily)

/** The padding box, where `overflow` cuts, without scroll bars. */
export function portOf(element: Element): Area {
  const { left, top, width, height } = boxOf(element)
  const { offsetWidth, offsetHeight } = element as HTMLElement
  // The client sizes take no account of transforms, and are rounded.
  const scaleX = offsetWidth > 0 ? width / offsetWidth : 1
  const scaleY = offsetHeight > 0 ? height / offsetHeight : 1
  const x = left + read(element, "clientLeft") * scaleX
  const y = top + read(element, "clientTop") * scaleY
  return {
    left: x,
    top: y,
    right: x + read(element, "clientWidth") * scaleX,
    bottom: y + read(element, "clientHeight") * scaleY,
  }
}

let range: Range | undefined

/** The box of each line of a text, as it stands now. */
export function linesNow(node: Text): Array<Area> {
  // The document updates every range that is alive at each change, so one serves all.
  if (range?.startContainer.ownerDocument !== node.ownerDocument) range = node.ownerDocument.createRange()
  range.setStart(node, node.data.length - node.data.trimStart().length)
  range.setEnd(node, node.data.trimEnd().length)
  const rects = range.getClientRects()
  const lines: Array<Area> = []
  for (let index = 0; index < rects.length; index++) {
    const { left, top, right, bottom } = rects[index] as DOMRect
    if (right - left >= 1 && bottom - top >= 1) lines.push({ left, top, right, bottom })
  }
  return lines
}

export const linesOf = remembered(({ node }: Run): Array<Area> => linesNow(node))

/** The part of a line that its letters surely fill, whatever room the font leaves above and below them. */
export function inkOf(line: Area, fontSize: number): Area {
  const middle = (line.top + line.bottom) / 2
  const size = Math.min(fontSize, line.bottom - line.top)
  return { left: line.left, right: line.right, top: middle - 0.3 * size, bottom: middle + 0.35 * size }
}

/** The start of a text, for a message. */
export function quote(text: string): string {
  const letters = Array.from(text.trim().slice(0, 400).replaceAll(/\s+/g, " "))
  return `"${letters.slice(0, 40).join("").trim()}${letters.length > 40 ? "…" : ""}"`
}
