import { isEmpty, type Area } from "../../../../schemas/area.ts"
import type { Pixels } from "../../../../schemas/pixels.ts"
import { distance, luminanceOf, mix, ratioOf, type Colour, type Rgb } from "./colour.ts"

// The contrast of one line of text, from three pictures of it. The pixels that change when the letters are taken away
// are the letters. Their colour is read from a solid fill, since smoothing leaves thin strokes paler than they are set.

export interface Shots {
  readonly plain: Pixels
  readonly bare: Pixels
  readonly solid: Pixels
}

/** One stretch of a line, about a letter wide. */
export interface Sample {
  /** The highest contrast between the letter and the box around it: https://www.w3.org/WAI/standards-guidelines/act/rules/afw4f7/ */
  readonly highest: number
  /** The contrast that nine tenths of the letter reach with what is right behind them. */
  readonly usual: number
  readonly foreground: Rgb
  readonly background: Rgb
  /** The background is one colour. */
  readonly isEven: boolean
}

/** In levels of 255. */
const NOISE = 2
const VEIL = 8
/** No letters fill this much of their line. More has changed than the text. */
const MOST_INK = 0.85

function at({ data, width }: Pixels, x: number, y: number): Rgb {
  const index = (y * width + x) * 4
  return [data[index] ?? 0, data[index + 1] ?? 0, data[index + 2] ?? 0]
}

type Point = readonly [x: number, y: number]

function* pointsIn({ left, top, right, bottom }: Area): Generator<Point> {
  for (let y = top; y < bottom; y++) for (let x = left; x < right; x++) yield [x, y]
}

/** The whole pixels within an area. A solid fill is snapped to pixels, so those on the edge may lack it. */
function lineIn({ x, y, scale, width, height }: Pixels, area: Area): Area {
  return {
    left: Math.max(0, Math.ceil((area.left - x) * scale)),
    top: Math.max(0, Math.ceil((area.top - y) * scale)),
    right: Math.min(width, Math.floor((area.right - x) * scale)),
    bottom: Math.min(height, Math.floor((area.bottom - y) * scale)),
  }
}

/** A colour that repeats the last is left out, as nearly all of a background's do. */
function coloursIn(pixels: Pixels, { left, top, right, bottom }: Area): Array<Rgb> {
  const { data, width } = pixels
  const view = new DataView(data.buffer, data.byteOffset, data.byteLength)
  const colours: Array<Rgb> = []
  let last = -1
  for (let y = top; y < bottom; y++) {
    for (let x = left; x < right; x++) {
      const packed = view.getUint32((y * width + x) * 4)
      if (packed !== last) colours.push(at(pixels, x, y))
      last = packed
    }
  }
  return colours
}

/** The darkest and the lightest. */
function extremesOf(colours: Iterable<Rgb>): [Rgb, Rgb] {
  let [darkest, lightest]: [Rgb, Rgb] = [
    [255, 255, 255],
    [0, 0, 0],
  ]
  let [least, most] = [1, 0]
  for (const colour of colours) {
    const luminance = luminanceOf(colour)
    if (luminance < least) [least, darkest] = [luminance, colour]
    if (luminance > most) [most, lightest] = [luminance, colour]
  }
  return [darkest, lightest]
}

function boundsOf(ink: ReadonlyArray<Point>, line: Area): Area {
  const bounds = { left: Infinity, top: Infinity, right: 0, bottom: 0 }
  for (const [x, y] of ink) {
    bounds.left = Math.min(bounds.left, Math.max(x - 1, line.left))
    bounds.top = Math.min(bounds.top, Math.max(y - 1, line.top))
    bounds.right = Math.max(bounds.right, Math.min(x + 2, line.right))
    bounds.bottom = Math.max(bounds.bottom, Math.min(y + 2, line.bottom))
  }
  return bounds
}

function sampleOf({ bare, solid }: Shots, ink: ReadonlyArray<Point>, line: Area): Sample {
  const [darkText, lightText] = extremesOf(ink.map((point) => at(solid, ...point)))
  const [darkGround, lightGround] = extremesOf(coloursIn(bare, boundsOf(ink, line)))
  const ratio = (one: Rgb, other: Rgb): number => ratioOf(luminanceOf(one), luminanceOf(other))
  const isDarkText = ratio(darkText, lightGround) >= ratio(lightText, darkGround)
  const [foreground, background] = isDarkText ? [darkText, lightGround] : [lightText, darkGround]
  const ratios = ink.map((point) => ratio(at(solid, ...point), at(bare, ...point))).sort((a, b) => a - b)
  return {
    highest: ratio(foreground, background),
    usual: ratios[Math.floor(ratios.length / 10)] ?? 1,
    foreground,
    background,
    isEven: distance(darkGround, lightGround) === 0,
  }
}

/**
 * `hidden`: no letter shows. `veiled`: something lies over the letters, or moves behind them. `area` is in the top
 * document's viewport, and `fill` the text's colour where nothing should alter it.
 */
export function measure(
  shots: Shots,
  area: Area,
  fontSize: number,
  fill?: Colour,
): Array<Sample> | "hidden" | "veiled" {
  const { plain, bare, solid } = shots
  const line = lineIn(plain, area)
  const differs = (one: Pixels, point: Point): boolean => distance(at(one, ...point), at(bare, ...point)) > NOISE
  const changed = pointsIn(line)
    .filter((point) => differs(plain, point))
    .toArray()
  if (changed.length === 0) return "hidden"
  const isTrue = (point: Point): boolean =>
    fill ? distance(at(solid, ...point), mix(fill.rgb, at(bare, ...point), fill.alpha)) <= VEIL : differs(solid, point)
  // The rest are the letters of a line that overlaps this one.
  const ink = changed.filter(isTrue)
  const size = (line.right - line.left) * (line.bottom - line.top)
  if (ink.length < changed.length * 0.7 || ink.length > size * MOST_INK) return "veiled"

  // Stretches of one em, each half over the last, so that every one holds a whole letter.
  const half = Math.max(2, (fontSize * plain.scale) / 2)
  const halves = Map.groupBy(ink, ([x]) => Math.floor((x - line.left) / half))
  const stretches = Array.from(halves, ([index, points]) => [
    ...points,
    ...(halves.get(index + 1) ?? halves.get(index - 1) ?? []),
  ])
  const letters = stretches.filter((points) => points.length >= half * 2)
  return (letters.length > 0 ? letters : [ink]).map((points) => sampleOf(shots, points, line))
}

/** The lowest contrast of a colour with any pixel of a line that has had its letters taken away. */
export function measureBare(bare: Pixels, area: Area, foreground: Rgb): Sample | undefined {
  const line = lineIn(bare, area)
  if (isEmpty(line)) return undefined
  const [darkest, lightest] = extremesOf(coloursIn(bare, line))
  const own = luminanceOf(foreground)
  if (own > luminanceOf(darkest) && own < luminanceOf(lightest)) return undefined
  const background = own <= luminanceOf(darkest) ? darkest : lightest
  const ratio = ratioOf(own, luminanceOf(background))
  return { highest: ratio, usual: ratio, foreground, background, isEven: distance(darkest, lightest) === 0 }
}
