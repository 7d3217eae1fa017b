import { intersection, overlaps, type Area } from "../../../../schemas/area.ts"
import { matches, read } from "../../../../schemas/dom.ts"
import { remembered } from "../../../../schemas/remembered.ts"
import { areaOf, closest, frameWithin, type Layout, type Placed } from "../../page/layout.ts"
import { isPainted, portAt } from "../../page/sight.ts"
import { mix, type Colour, type Rgb } from "./colour.ts"
import { colourOf } from "./parse.ts"

// Nearly all text lies on the plain colours of its ancestors, and then its styles say what pixels would, at no cost.

const WHITE: Rgb = [255, 255, 255]
const PICTURES = new Set(["img", "svg", "canvas", "video", "iframe", "object", "embed"])
/** The page is searched for neighbours in strips this high, in CSS pixels. */
const STRIP = 128

/** What is behind a box's content, as it ends up on the screen. */
interface Ground {
  /** Absent unless it is one known colour. */
  readonly colour: Rgb | undefined
  /** The share of the content that its own and its ancestors' `opacity` let through. */
  readonly opacity: number
  /** What shows in the place of the rest. Absent unless it is one known colour. */
  readonly through: Rgb | undefined
  /** A filter, a mask or a blend mode changes the colours. */
  readonly isAltered: boolean
  /** The ancestors whose backgrounds make up `colour`. */
  readonly painters: ReadonlyArray<Placed>
}

function canvasOf({ element, style }: Placed): Ground {
  const window = element.ownerDocument.defaultView as Window
  const { colorScheme } = style
  const meta = element.querySelector("meta[name=color-scheme i]")?.getAttribute("content") ?? ""
  const scheme = colorScheme === "normal" ? meta : colorScheme
  const isDark =
    scheme.includes("dark") && (!scheme.includes("light") || window.matchMedia("(prefers-color-scheme: dark)").matches)
  // The page around a frame shows through it.
  const colour = isDark || window.parent !== window ? undefined : WHITE
  return { colour, opacity: 1, through: WHITE, isAltered: false, painters: [] }
}

export function paint({ colour, opacity, through }: Ground, { rgb, alpha }: Colour): Rgb | undefined {
  const shown = through && mix(rgb, through, opacity)
  return alpha === 1 ? shown : shown && colour && mix(shown, colour, alpha)
}

function faded(ground: Ground, own: number): Ground {
  if (own === 1) return ground
  const { colour, through } = ground
  const opacity = ground.opacity * own
  return { ...ground, opacity, through: colour && through && mix(colour, through, (1 - own) / (1 - opacity)) }
}

const backgroundOf = remembered(({ element, style, display }: Placed): Colour | "picture" => {
  if (display === "contents") return colourOf("rgba(0, 0, 0, 0)")
  const isPicture = style.backgroundImage !== "none" || PICTURES.has(read(element, "localName"))
  return isPicture ? "picture" : colourOf(style.backgroundColor)
})

const hasBackground = (placed: Placed): boolean => {
  const background = backgroundOf(placed)
  return background === "picture" || background.alpha > 0
}

/** The root's background fills the canvas, or else the body's does. */
const fillsCanvas = ({ parent, element }: Placed): boolean =>
  !parent || (!parent.parent && element === element.ownerDocument.body && !hasBackground(parent))

export const groundOf = remembered((placed: Placed): Ground => {
  const { style, parent } = placed
  const above = faded(parent ? groundOf(parent) : canvasOf(placed), Number(style.opacity))
  const isAltered =
    above.isAltered || style.filter !== "none" || style.mixBlendMode !== "normal" || style.maskImage !== "none"
  const background = backgroundOf(placed)
  const isVaried =
    background === "picture" ||
    (background.alpha > 0 && (style.backgroundClip === "text" || style.visibility !== "visible")) ||
    (background.alpha < 1 && placed.display !== "inline" && style.backdropFilter !== "none") ||
    (/inset/.test(style.boxShadow) && /(^|\s)-?([4-9]|\d\d+)(\.\d+)?px/.test(style.boxShadow))
  if (isVaried) return { ...above, isAltered, colour: undefined }
  if (background.alpha === 0) return isAltered === above.isAltered ? above : { ...above, isAltered }
  const below = background.alpha === 1 && above.opacity === 1 ? [] : above.painters
  const painters = fillsCanvas(placed) ? below : [...below, placed]
  return { ...above, isAltered, colour: paint(above, background), painters }
})

export const holds = (outer: Placed, inner: Placed): boolean => closest(inner, (each) => each === outer) !== undefined

/** Where a part of a box's content is, or would be once scrolled to, as seen from outside the frames below `top`. */
export function seenFrom(area: Area, holder: Placed, isBelow: (frame: Placed) => boolean): Area {
  let seen = area
  for (let frame = frameWithin(holder); frame && isBelow(frame); frame = frame.frame) {
    const port = portAt(frame).area
    seen = overlaps(seen, port) ? intersection(seen, port) : port
  }
  return seen
}

/** The `z-index` by which the page as a whole stacks a box, as near as can be told without painting. */
const heightOf = remembered((placed: Placed): number => {
  const { parent, position, style, element } = placed
  if (position !== "static" && matches(element, ":modal, :popover-open")) return Infinity
  return (parent && heightOf(parent)) || (position === "static" ? 0 : Number(style.zIndex) || 0)
})

/** A positioned pseudo-element that paints, which may lie behind any text in its element. */
export const hasLayer = remembered(({ element }: Placed): boolean =>
  ["::before", "::after"].some((pseudo) => {
    const style = (element.ownerDocument.defaultView as Window).getComputedStyle(element, pseudo)
    if (style.content === "none" || style.display === "none" || !/absolute|fixed/.test(style.position)) return false
    const isLine = Math.min(parseFloat(style.width), parseFloat(style.height)) <= 4
    return !isLine && (style.backgroundImage !== "none" || colourOf(style.backgroundColor).alpha > 0)
  }),
)

interface Neighbour {
  readonly placed: Placed
  readonly area: Area
}

function* stripsOf({ top, bottom }: Area): Generator<number> {
  for (let strip = Math.floor(top / STRIP); strip <= Math.floor(bottom / STRIP); strip++) yield strip
}

const neighboursOf = remembered(({ placed: all }: Layout): Map<number, Array<Neighbour>> => {
  const strips = new Map<number, Array<Neighbour>>()
  for (const placed of all) {
    if (fillsCanvas(placed) || !(hasBackground(placed) || (placed.position !== "static" && hasLayer(placed)))) continue
    if (!isPainted(placed)) continue
    const areas = placed.display === "inline" ? Element.prototype.getClientRects.call(placed.element) : [areaOf(placed)]
    for (const area of areas) {
      for (const strip of stripsOf(area)) {
        if (!strips.has(strip)) strips.set(strip, [])
        strips.get(strip)?.push({ placed, area })
      }
    }
  }
  return strips
})

/** The boxes, other than its ancestors, that may be painted behind a line. */
export function intrudersOn(layout: Layout, holder: Placed, ink: Area): Array<Placed> {
  const intruders = []
  for (const strip of stripsOf(ink)) {
    for (const { placed, area } of neighboursOf(layout).get(strip) ?? []) {
      if (!overlaps(area, ink) || holds(placed, holder) || heightOf(placed) > heightOf(holder)) continue
      // What has run out of a frame that holds only one of the two is not where it seems.
      const isAway = (one: Placed | undefined, other: Placed): boolean => {
        for (let frame = one; frame && !holds(frame, other); frame = frame.frame)
          if (!overlaps(intersection(area, ink), portAt(frame).area)) return true
        return false
      }
      // An opaque ancestor that is stacked higher hides it.
      const [painter] = groundOf(holder).painters
      const isHidden =
        painter !== undefined &&
        groundOf(holder).opacity === 1 &&
        isOpaque(painter) &&
        heightOf(painter) > heightOf(placed)
      if (!isHidden && !isAway(frameWithin(holder), placed) && !isAway(placed.frame, holder)) intruders.push(placed)
    }
  }
  return intruders
}

export function isOpaque(placed: Placed): boolean {
  const background = backgroundOf(placed)
  return background !== "picture" && background.alpha === 1
}

/** Whether a pseudo-element may lie between a text and the background of its ancestors. Slow, unless `isQuick`. */
export function isLayered(holder: Placed, isQuick: boolean): boolean {
  const top = closest(holder, (each) => isOpaque(each) || ((!isQuick || each.position !== "static") && hasLayer(each)))
  return top !== undefined && (!isQuick || top.position !== "static") && hasLayer(top)
}
