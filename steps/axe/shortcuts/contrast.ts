import type { Area } from "../../../schemas/area.ts"
import { commons, utils, type VirtualNode } from "./internals.ts"
import { centreOf, contains, within, type Layout, type Placed } from "./layout.ts"
import { plainOf, TRANSPARENT, type Plain } from "./plain.ts"
import { isText, layersAt, linesOf } from "./stack.ts"

// Most of a scan is `color-contrast`, and nearly all text passes it with ease. This proves the colours of opaque text
// on top of nothing but its ancestors, the nearest painted one plain, opaque and all around it. All doubt goes to axe.

/** Above what any size of text needs at level AA, by more than rounding. */
const AMPLE = 4.51
const FIELDS = new Set(["input", "select", "textarea"])
const CANVAS = "rgb(255, 255, 255)"
/** Text with one of these is no mere icon, which axe would ask a person about. */
const ORDINARY = /[!-~\u00c0-\u052f\u3041-\ud7a3]/

const ratios = new Map<string, number>()

const isOpaque = (color: string): boolean => color.startsWith("rgb(")

function ratioOf(foreground: string, background: string): number {
  const key = foreground + background
  const { color } = commons
  const ratio =
    ratios.get(key) ??
    color.getContrast(new color.Color().parseString(background), new color.Color().parseString(foreground))
  ratios.set(key, ratio)
  return ratio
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
  // The browser's bounds leave out an empty line, and axe distrusts all lines if one lies outside them.
  const bounds = text.boxes.length > 1 ? text.node.boundingClientRect : text
  if (
    !all.every((line) => within(centreOf(line), bounds)) ||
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
  // axe maps nothing that lies outside the body.
  if (!contains(body, text)) return undefined
  const painted = [...layers, body, root].find((layer) => plainOf(layer)?.paint !== TRANSPARENT)
  const plain = painted && plainOf(painted)
  if (!painted) return CANVAS
  if (!plain || !isOpaque(plain.paint) || !layers.includes(painted)) return undefined
  return commons.dom.isVisibleOnScreen(painted.node) && surrounds(painted, plain, lines) ? plain.paint : undefined
}

export const hasNoText = (node: VirtualNode): boolean => !FIELDS.has(node.props.nodeName) && !node.children.some(isText)

interface Colours {
  readonly foreground: string
  readonly background: string
}

const colours = new WeakMap<VirtualNode, Colours | undefined>()

function prove(node: VirtualNode, layout: Layout): Colours | undefined {
  const isOrdinary = (child: VirtualNode): boolean => isText(child) && ORDINARY.test(child.props.nodeValue ?? "")
  if (layout.hasSlotBoxes || FIELDS.has(node.props.nodeName) || !node.children.some(isOrdinary)) return undefined
  const text = layout.of(node)
  const plain = text.boxes.length > 0 && plainOf(text)
  if (!plain) return undefined
  const { webkitTextFillColor: foreground, textShadow, webkitTextStrokeWidth } = plain.style
  if (!isOpaque(foreground) || textShadow !== "none" || webkitTextStrokeWidth !== "0px") return undefined
  const background = backgroundOf(layout, text, plain)
  return background === undefined ? undefined : { foreground, background }
}

/** The colours that axe would find for an element's own text, if it shows. */
function coloursOf(node: VirtualNode, layout: Layout): Colours | undefined {
  if (!colours.has(node)) colours.set(node, prove(node, layout))
  return colours.get(node)
}

export function hasAmpleContrast(node: VirtualNode, layout: Layout): boolean {
  const proven = coloursOf(node, layout)
  return proven !== undefined && ratioOf(proven.foreground, proven.background) > AMPLE
}

function paletteOf(node: VirtualNode, layout: Layout): string | undefined {
  const proven = coloursOf(node, layout)
  return proven && commons.dom.isVisibleOnScreen(node) ? proven.foreground + proven.background : undefined
}

/** All that decides `color-contrast` on plain text. axe leaves a single character to a person. */
export function textCaseOf(node: VirtualNode, layout: Layout): string | undefined {
  const palette = paletteOf(node, layout)
  if (palette === undefined) return undefined
  const font = ["font-size", "font-weight"].map((property) => node.getComputedStylePropertyValue(property))
  return [palette, ...font, commons.text.visibleVirtual(node, false, true).length === 1].join()
}

/** What `link-in-text-block` takes for a block. */
const isBlock = (node: VirtualNode): boolean =>
  /^(block|list-item|table|flex|grid|inline-block|table-.*)$/.test(node.getComputedStylePropertyValue("display"))

export function blockAround(node: VirtualNode): VirtualNode | undefined {
  let block = node.parent
  while (block && !isBlock(block)) block = block.parent
  return block ?? undefined
}

/** axe finds no colours for a link whose text is all in its descendants, if one of them lies on its middle. */
function isCovered(node: VirtualNode, layout: Layout): boolean {
  if (layout.hasSlotBoxes || node.children.some(isText)) return false
  const link = layout.of(node)
  const box = node.boundingClientRect
  return layout.all.slice(link.first + 1, link.last + 1).some((inner) => {
    const plain = plainOf(inner)
    if (!plain || plain.scroller !== plainOf(link)?.scroller || !plain.clips.every((clip) => within(box, clip)))
      return false
    return layersAt(layout, inner, box) !== undefined && commons.dom.isVisibleOnScreen(inner.node)
  })
}

/** All that decides whether a link stands out by its colours from the plain text around it. */
export function linkCaseOf(node: VirtualNode, layout: Layout): string | undefined {
  const block = isBlock(node) ? undefined : blockAround(node)
  if (!block) return undefined
  if (isCovered(node, layout)) return "covered"
  const [own, around] = [paletteOf(node, layout), paletteOf(block, layout)]
  return own && around && own + around
}
