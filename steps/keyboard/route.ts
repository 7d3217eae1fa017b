import type { ElementRef } from "../../schemas/frame.ts"
import type { Cursor, Direction } from "./cursor.ts"
import { Documents, isSame, keyOf, script } from "./documents.ts"
import type { Landing } from "./page/landing.ts"
import { walk, type Leg } from "./walk.ts"

export interface Loop {
  readonly direction: Direction
  readonly stops: ReadonlyArray<ElementRef>
}

/** What Tab and Shift+Tab reach. */
export interface Route {
  readonly forward: ReadonlyArray<ElementRef>
  /** In the order of the walk. Absent where it is known to mirror the other. */
  readonly backward?: ReadonlyArray<ElementRef>
  readonly loops: ReadonlyArray<Loop>
  readonly isCutShort: boolean
}

export interface Walker {
  readonly cursor: Cursor
  readonly documents: Documents
  readonly maxStops: number
  readonly watch: (landing: Landing) => Promise<void>
}

/** A page with no more stops than this is walked back from end to start. Of a longer one, so many are. */
const SHORT = 60
const MOST_LOOPS = 20

async function beyond(
  { cursor, documents }: Walker,
  loop: Loop,
  seen: Array<ElementRef>,
): Promise<ElementRef | undefined> {
  const { top } = documents
  const owners = documents.all.flatMap(({ owner }) => owner ?? [])
  let last = loop.stops.at(-1) as ElementRef
  for (let { owner } = documents.of(last); owner; { owner } = documents.of(last)) last = owner
  const next = await top.frame.call(script, "stopBeyond", { last, seen: Documents.own(top, [...seen, ...owners]) })
  const element = next && (await cursor.goTo(next, { isQuiet: true })).element
  return isSame(element, next) ? next : undefined
}

/** Goes once round the page from wherever focus is, and past each loop that does not hold the whole page. */
async function goRound(walker: Walker, direction: Direction): Promise<Omit<Route, "backward">> {
  const { cursor, documents, maxStops, watch } = walker
  const candidates = documents.all.reduce((sum, each) => sum + each.candidates, 0)
  // A feed that grows as it is walked has no end.
  const most = Math.min(maxStops + 1, candidates * 2 + 500)
  const legs: Array<Leg> = []
  const loops: Array<Loop> = []
  let from: ElementRef | undefined
  let top: number | undefined
  for (let isOver = false; !isOver;) {
    const seen = legs.flatMap(({ stops }) => stops)
    const known = new Set(seen.map(keyOf))
    const expected = candidates - seen.length
    const leg = await walk(cursor, { direction, most: most - seen.length, expected, from, known, watch })
    legs.push(leg)
    const loop = leg.loop && { direction, stops: leg.loop }
    if (loop) loops.push(loop)
    const mayGoOn = loop && direction === "Tab" && loops.length < MOST_LOOPS
    from = mayGoOn ? await beyond(walker, loop, [...seen, ...leg.stops]) : undefined
    isOver = leg.end === "outside" ? top !== undefined : from === undefined
    if (leg.end === "outside") top ??= legs.length
  }
  const ordered = [...legs.slice(top ?? 0), ...legs.slice(0, top ?? 0)]
  return { forward: ordered.flatMap(({ stops }) => stops), loops, isCutShort: legs.at(-1)?.end === "limit" }
}

/**
 * Presses Shift+Tab on the last stops, and on each that a script could tell from those before it. True if it led to
 * the stop before every time.
 */
async function mirrors({ cursor, documents, watch }: Walker, stops: ReadonlyArray<ElementRef>): Promise<boolean> {
  const listens = documents.all.some((each) => each.listens)
  const distinct = listens ? await documents.map(stops, (frame, own) => frame.call(script, "areDistinct", own)) : []
  const isTried = (index: number): boolean => index > 0 && (index >= stops.length - SHORT || distinct[index] === true)
  for (let index = stops.length - 1; index > 0; index--) {
    if (!isTried(index)) continue
    const from = index
    while (isTried(index - 1)) index--
    const expected = stops.slice(index - 1, from + 1).toReversed()
    await cursor.goTo(expected[0] as ElementRef)
    const leg = await walk(cursor, { direction: "Shift+Tab", from: expected[0], most: expected.length, watch })
    if (!expected.every((stop, at) => isSame(stop, leg.stops[at]))) return false
  }
  return true
}

export async function routeOf(walker: Walker): Promise<Route> {
  const { all } = walker.documents
  const there = await goRound(walker, "Tab")
  const { forward, loops, isCutShort } = there
  const listens = all.some((each) => each.listens)
  // With no script to interfere and nothing to hide behind, the way back is the way there.
  if (isCutShort || (!listens && !all.some((each) => each.hasFloating))) return there
  if (loops.length === 0 && forward.length > SHORT && ((await mirrors(walker, forward)) || !listens)) return there
  const [first] = loops[0]?.stops ?? forward
  if (first) await walker.cursor.goTo(first, { isQuiet: true })
  const back = await goRound(walker, "Shift+Tab")
  const looped = new Set(loops.flatMap(({ stops }) => stops.map(keyOf)))
  const further = back.loops.filter(({ stops }) => !stops.some((stop) => looped.has(keyOf(stop))))
  return { forward, backward: back.forward, loops: [...loops, ...further], isCutShort: back.isCutShort }
}
