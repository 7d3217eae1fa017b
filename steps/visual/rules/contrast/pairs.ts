import { isWithin, type Area } from "../../../../schemas/area.ts"
import { areaOf, type Layout, type Placed } from "../../page/layout.ts"
import { groundOf, hasLayer, holds, intrudersOn, isLayered, isOpaque, paint, seenFrom } from "./backdrop.ts"
import type { Rgb } from "./colour.ts"
import { colourOf } from "./parse.ts"

// What styles alone prove of a text's colours. `inks` are its lines.

export interface Pair {
  readonly foreground: Rgb
  readonly background: Rgb
}

function foregroundOf(holder: Placed): Rgb | undefined {
  const ground = groundOf(holder)
  const { textShadow, webkitTextStrokeWidth, webkitTextFillColor } = holder.style
  if (ground.isAltered || textShadow !== "none" || webkitTextStrokeWidth !== "0px") return undefined
  return isLayered(holder, true) ? undefined : paint(ground, colourOf(webkitTextFillColor))
}

function liesOn(painter: Placed, holder: Placed, inks: ReadonlyArray<Area>): boolean {
  const isBelow = (frame: Placed): boolean => holds(painter, frame)
  return painter.display === "inline" || inks.every((ink) => isWithin(seenFrom(ink, holder, isBelow), areaOf(painter)))
}

/** The colours of a text that lies on its ancestors' backgrounds alone. */
export function pairOf(layout: Layout, holder: Placed, inks: ReadonlyArray<Area>): Pair | undefined {
  const { colour: background, painters } = groundOf(holder)
  const foreground = background && foregroundOf(holder)
  if (!foreground || !painters.every((painter) => liesOn(painter, holder, inks))) return undefined
  return inks.some((ink) => intrudersOn(layout, holder, ink).length > 0) ? undefined : { foreground, background }
}

function solidColourOf(placed: Placed): Rgb | undefined {
  const { colour, opacity, isAltered } = groundOf(placed)
  return isOpaque(placed) && opacity === 1 && !isAltered && !hasLayer(placed) ? colour : undefined
}

/** The colour of `from`, and of what is under it where the text runs over its edge. */
function coloursUnder(from: Placed, holder: Placed, inks: ReadonlyArray<Area>): Array<Rgb | undefined> {
  const { colour, painters } = groundOf(from)
  if (painters.every((painter) => liesOn(painter, holder, inks))) return [colour]
  const painter = painters.at(-1) as Placed
  if (!painter.parent || isLayered(painter.parent, false)) return [undefined]
  return [solidColourOf(painter), ...coloursUnder(painter.parent, holder, inks)]
}

/**
 * For a solid text that runs over the edge of a box, or onto a neighbour: a pair for each colour that may be behind it,
 * if all are plain. Which of them are behind it takes pixels, so these can prove only a pass.
 */
export function possiblePairsOf(layout: Layout, holder: Placed, inks: ReadonlyArray<Area>): Array<Pair> {
  const isSolid = groundOf(holder).opacity === 1 && colourOf(holder.style.webkitTextFillColor).alpha === 1
  const foreground = isSolid ? foregroundOf(holder) : undefined
  if (!foreground) return []
  const intruders = new Set(inks.flatMap((ink) => intrudersOn(layout, holder, ink)))
  const backgrounds = [...coloursUnder(holder, holder, inks), ...Array.from(intruders, solidColourOf)]
  return backgrounds.every((each) => each !== undefined)
    ? backgrounds.map((background) => ({ foreground, background }))
    : []
}
