import { heightOf, isEmpty, widthOf, type Area } from "../../../schemas/area.ts"
import { read } from "../../../schemas/dom.ts"
import { remembered } from "../../../schemas/remembered.ts"
import {
  areaOf,
  blockOf,
  fontSizeOf,
  frameWithin,
  inkOf,
  linesOf,
  portOf,
  type Layout,
  type Placed,
  type Run,
} from "./layout.ts"

// How much of a text can be seen, scrolling included: https://www.w3.org/WAI/standards-guidelines/act/rules/terms/visible/

export type Axis = "x" | "y"

/** A box that `overflow` applies to, or the viewport. */
export interface Port {
  /** Absent for the viewport. */
  readonly placed: Placed | undefined
  readonly area: Area
  /** All that scrolling can bring into it. */
  readonly reach: Area
  readonly clips: Readonly<Record<Axis, boolean>>
}

/** Where a port takes something from a line. */
export interface Loss {
  readonly port: Port
  readonly axis: Axis
  /** In CSS pixels. */
  readonly amount: number
  /** It cuts through letters, and not between lines. */
  readonly isThrough: boolean
}

export interface Sight {
  /** The lines of which something can be seen, as they are laid out. */
  readonly shown: ReadonlyArray<Area>
  readonly losses: ReadonlyArray<Loss>
}

/** A box this small holds text for screen readers alone. */
const SLIT = 2
const EDGES = { x: ["left", "right"], y: ["top", "bottom"] } as const

const clips = (overflow: string | undefined): boolean => overflow === "hidden" || overflow === "clip"

function reachOf(element: Element, area: Area, { direction, flexDirection }: CSSStyleDeclaration): Area {
  const [width, height] = [read(element, "scrollWidth"), read(element, "scrollHeight")]
  const startsRight = (direction === "rtl") !== (flexDirection === "row-reverse")
  const left = (startsRight ? area.right - width : area.left) - read(element, "scrollLeft")
  const top = (flexDirection === "column-reverse" ? area.bottom - height : area.top) - read(element, "scrollTop")
  return { left, top, right: left + width, bottom: top + height }
}

export const portAt = remembered((placed: Placed): Port => {
  const { element, style } = placed
  const area = portOf(element)
  const reach = reachOf(element, area, style)
  // With `overflow: clip`, the other axis may stay visible.
  const open = (overflow: string, [start, end]: (typeof EDGES)[Axis]): Partial<Area> =>
    overflow === "visible" ? { [start]: -Infinity, [end]: Infinity } : {}
  const opened = { ...open(style.overflowX, EDGES.x), ...open(style.overflowY, EDGES.y) }
  return {
    placed,
    area: { ...area, ...opened },
    reach: { ...reach, ...opened },
    clips: { x: clips(style.overflowX), y: clips(style.overflowY) },
  }
})

export const viewportOf = remembered(({ scope: { window, document }, viewportStyle }: Layout): Port => {
  const scroller = document.scrollingElement ?? document.documentElement
  const area = { left: 0, top: 0, right: scroller.clientWidth, bottom: scroller.clientHeight }
  const { direction } = window.getComputedStyle(document.body ?? scroller)
  const reach = reachOf(scroller, area, { direction } as CSSStyleDeclaration)
  // A page that cannot scroll down has nearly always been locked by a dialog, for as long as that is open.
  const isLocked = clips(viewportStyle?.overflowY)
  return { placed: undefined, area, reach, clips: { x: !isLocked && clips(viewportStyle?.overflowX), y: false } }
})

/** The ports that a box's content shows through, from the innermost to the viewport. */
export function portsOf(layout: Layout, holder: Placed): Array<Port> {
  const ports = []
  for (let at = frameWithin(holder); at; at = at.frame) ports.push(portAt(at))
  return [...ports, viewportOf(layout)]
}

const NOTHING_LEFT = /^(inset\((50|100)%|circle\(0(px|%)|polygon\((0(px|%) 0(px|%)(, )?)+\))/

function isClippedAway(placed: Placed): boolean {
  const { style, position } = placed
  if (NOTHING_LEFT.test(style.clipPath)) return true
  if (position !== "absolute" && position !== "fixed") return false
  const [top = 0, right, bottom, left = 0] = (style.getPropertyValue("clip").match(/-?[\d.]+|auto/g) ?? []).map(Number)
  return Number(right) - left <= SLIT || Number(bottom) - top <= SLIT
}

/** The box hides all that is in it, whatever its size. */
export const isVeiled = remembered((placed: Placed): boolean => {
  const { parent, style, display } = placed
  if (parent && isVeiled(parent)) return true
  if (style.opacity === "0") return true
  return display !== "inline" && (style.contentVisibility === "hidden" || isClippedAway(placed))
})

export const isPainted = (placed: Placed): boolean => placed.style.visibility === "visible" && !isVeiled(placed)

export const isShown = (placed: Placed): boolean => isPainted(placed) && !isEmpty(areaOf(placed))

/** Follows a line outwards, and notes what it loses. False if nothing is left of it. */
function follow(ink: Area, ports: ReadonlyArray<Port>, losses: Array<Loss>): boolean {
  const left = { ...ink }
  for (const port of ports) {
    if (widthOf(port.area) <= SLIT || heightOf(port.area) <= SLIT) return false
    for (const axis of ["y", "x"] as const) {
      const [start, end] = EDGES[axis]
      const bounds = port.clips[axis] ? port.area : port.reach
      const size = left[end] - left[start]
      left[start] = Math.max(left[start], bounds[start])
      left[end] = Math.min(left[end], bounds[end])
      const kept = Math.max(0, left[end] - left[start])
      if (port.clips[axis] && kept < size) losses.push({ port, axis, amount: size - kept, isThrough: kept > 0 })
      if (kept <= 0) return false
      if (port.clips[axis] || (left[start] >= port.area[start] && left[end] <= port.area[end])) continue
      // Scrolling brings it into the port, where it is taken to stand at the start.
      left[start] = port.area[start]
      left[end] = Math.min(port.area[end], port.area[start] + kept)
    }
  }
  return true
}

const sights = new WeakMap<Run, Sight>()

export function sightOf(layout: Layout, run: Run): Sight {
  const known = sights.get(run)
  if (known) return known
  const { holder } = run
  const losses: Array<Loss> = []
  const ports = portsOf(layout, holder)
  const lines = isPainted(holder) ? linesOf(run) : []
  const isUpright = (): boolean => blockOf(holder).style.writingMode !== "horizontal-tb"
  const shown = lines.filter((line) => {
    const fontSize = fontSizeOf(holder)
    return follow(heightOf(line) > 2 * fontSize && isUpright() ? line : inkOf(line, fontSize), ports, losses)
  })
  sights.set(run, { shown, losses })
  return { shown, losses }
}
