import type { ElementRef } from "../../../../schemas/frame.ts"
import { reverseOf, type Direction } from "../../cursor.ts"
import { keyOf, script } from "../../documents.ts"
import type { Tour } from "../../tour.ts"
import { escapes } from "../keyboard-trap/escape.ts"

async function reportMissed(
  { documents, detours, report }: Tour,
  direction: Direction,
  reached: ReadonlyArray<ElementRef>,
  otherWay: ReadonlyArray<ElementRef>,
): Promise<void> {
  // A widget that hands focus to a field within it has been reached.
  const both = new Set([...otherWay, ...detours.flatMap(({ passed = [] }) => passed)].map(keyOf))
  const missed = reached.filter((stop) => !both.has(keyOf(stop)))
  const steady = await documents.map(missed, (frame, own) => frame.call(script, "steadyStops", own))
  const message = `${direction} reaches this element, and ${reverseOf(direction)} passes it by. Check that the order still makes sense.`
  await report(missed.filter((_, index) => steady[index]).map((element) => ({ element, kind: "review", message })))
}

export async function oneWayStop(tour: Tour): Promise<void> {
  const { forward, backward, loops, isCutShort } = tour
  if (forward.length > 0) await tour.report([])
  for (const { direction, stops } of loops) {
    const [element] = stops as [ElementRef]
    await tour.cursor.goTo(element, { isQuiet: true })
    if (!(await escapes(tour.cursor, stops, reverseOf(direction)))) continue
    const message = `${direction} does not get past this element, and only ${reverseOf(direction)} leaves it. Check that what follows can be reached.`
    await tour.report([{ element, kind: "review", message, cause: "loop" }])
  }
  if (!backward || loops.length > 0 || isCutShort) return
  await reportMissed(tour, "Tab", forward, backward)
  await reportMissed(tour, "Shift+Tab", backward, forward)
}
