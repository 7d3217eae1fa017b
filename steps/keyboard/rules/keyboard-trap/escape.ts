import type { ElementRef } from "../../../../schemas/frame.ts"
import type { Cursor, Direction } from "../../cursor.ts"
import { keyOf } from "../../documents.ts"
import { walk } from "../../walk.ts"

/** A loop may take in a few more stops one way round than the other. */
const SLACK = 5

/** Whether, from where focus is, the key leads out of a loop for good. */
export async function escapes(
  cursor: Cursor,
  stops: ReadonlyArray<ElementRef>,
  direction: Direction,
): Promise<boolean> {
  const held = new Set(stops.map(keyOf))
  const { loop } = await walk(cursor, { direction, most: stops.length + SLACK })
  return !loop?.some((stop) => held.has(keyOf(stop)))
}
