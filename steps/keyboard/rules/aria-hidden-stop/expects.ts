import type { ElementRef } from "../../../../schemas/frame.ts"
import { isSame, keyOf, script } from "../../documents.ts"
import type { Tour } from "../../tour.ts"

// An element that hands focus on within a second is not focusable, by the rule's definition.

/** A page behind a dialog has hundreds, and is no row of sentinels. */
const MOST_TRIED = 4

async function keepsFocusHidden(tour: Tour, stop: ElementRef): Promise<boolean> {
  const { element } = await tour.cursor.arrive(stop, tour.before(stop))
  return isSame(element, stop) && tour.documents.of(stop).frame.call(script, "isAriaHidden", stop)
}

export async function ariaHiddenStop(tour: Tour): Promise<void> {
  const walked = new Set(tour.stops.map(keyOf))
  const parts = await Promise.all(tour.documents.all.map(({ frame }) => frame.call(script, "hiddenParts")))
  for (const { element, stops } of parts.flat()) {
    const reached = stops.filter((stop) => walked.has(keyOf(stop)))
    const tried = (reached.length > 0 ? reached : stops).slice(0, MOST_TRIED)
    let isKept = false
    for (const stop of tried) isKept ||= await keepsFocusHidden(tour, stop)
    const message =
      "Tab stops within this element and focus stays there, while aria-hidden keeps a screen reader silent."
    await tour.report(isKept && reached.length > 0 ? [{ element, kind: "violation", message }] : [])
    if (isKept || tried.length < stops.length) continue
    const reason = "Nothing in it keeps focus while it is hidden: it is inert, hands focus on, or is exposed on focus."
    tour.acquit([{ rule: "axe/aria-hidden-focus", element, reason }])
  }
}
