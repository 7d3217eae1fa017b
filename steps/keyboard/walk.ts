import type { ElementRef } from "../../schemas/frame.ts"
import type { Cursor, Direction } from "./cursor.ts"
import { isSame, keyOf } from "./documents.ts"
import type { Landing } from "./page/landing.ts"

/** One run of presses in one direction. */
export interface Leg {
  readonly stops: Array<ElementRef>
  /** It has left the page, come to a `known` stop, come round to one of its own, or had as many as it may. */
  readonly end: "outside" | "known" | "loop" | "limit"
  /** The stops that focus goes round. */
  readonly loop?: Array<ElementRef>
}

export interface Course {
  readonly direction: Direction
  readonly most: number
  /** About how many stops lie ahead. Presses past the end are wasted. */
  readonly expected?: number
  /** The stop that has focus, if it counts as the first. */
  readonly from?: ElementRef
  readonly known?: ReadonlySet<string>
  /** Called at each landing that needs a closer look, while focus is there. */
  readonly watch?: (landing: Landing) => Promise<void>
}

const LONGEST_BURST = 256
/** Presses in a row that may leave no element with focus. */
const MOST_LOST = 50

export async function walk(cursor: Cursor, course: Course): Promise<Leg> {
  const { direction, most, expected = most, from, known, watch } = course
  const stops = from ? [from] : []
  const places = new Map(stops.map((stop, index) => [keyOf(stop), index]))
  let idle = 0
  for (let size = known?.size ? 1 : 4; stops.length < most;) {
    const room = Math.min(size, most - stops.length, Math.max(expected - stops.length + 1, 4))
    const landings = await cursor.advance(direction, room, watch !== undefined)
    size = landings.length < room ? 4 : Math.min(size * 4, LONGEST_BURST)
    await watch?.(landings.at(-1) as Landing)
    for (const { element, isOutside, parts = 2 } of landings) {
      if (isOutside) return { stops, end: "outside" }
      if (!element || isSame(element, stops.at(-1))) {
        if (++idle < (element ? parts : MOST_LOST)) continue
        if (!element) return { stops, end: "limit" }
      }
      const place = places.get(keyOf(element))
      if (place !== undefined) return { stops, end: "loop", loop: stops.slice(place) }
      if (known?.has(keyOf(element))) return { stops, end: "known" }
      places.set(keyOf(element), stops.push(element) - 1)
      idle = 0
    }
  }
  return { stops, end: "limit" }
}
