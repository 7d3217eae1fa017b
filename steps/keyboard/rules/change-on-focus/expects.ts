import type { ElementRef } from "../../../../schemas/frame.ts"
import { keyOf, script } from "../../documents.ts"
import type { Departure } from "../../page/recording.ts"
import type { Tour } from "../../tour.ts"

// https://www.w3.org/WAI/WCAG22/Understanding/on-focus.html, and its failure F55 for focus that is thrown away.

const DOINGS: Readonly<Record<Departure, string>> = {
  page: "loads another page",
  tab: "opens another tab",
  form: "sends a form",
}

/** It must happen twice more, so that neither the stop before nor a clock is the cause. */
async function effectOf({ cursor, documents }: Tour, stop: ElementRef): Promise<string | undefined> {
  const effects = new Set<string | undefined>()
  for (let round = 0; round < 2; round++) {
    await cursor.blur({ isPatient: true })
    const { element, departure, passed = [] } = await cursor.goTo(stop, { isQuiet: true, isPatient: true })
    const isLost = !element && passed.length > 0 && (await documents.of(stop).frame.call(script, "isOnOffer", stop))
    effects.add(departure ? DOINGS[departure] : isLost ? "throws focus away, so that no key can work it" : undefined)
  }
  return effects.size === 1 ? [...effects][0] : undefined
}

export async function changeOnFocus(tour: Tour): Promise<void> {
  const suspects = tour.detours
    .filter(({ element, departure }) => departure !== undefined || !element)
    .flatMap(({ element, passed = [] }) => (element ? [...passed, element] : passed))
  if (tour.stops.length > 0) await tour.report([])
  for (const element of new Map(suspects.map((each) => [keyOf(each), each])).values()) {
    const effect = await effectOf(tour, element)
    if (effect)
      await tour.report([
        { element, kind: "violation", message: `Getting focus makes this element act: it ${effect}.` },
      ])
  }
}
