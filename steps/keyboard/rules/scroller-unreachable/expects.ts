import { script } from "../../documents.ts"
import type { Bench } from "../../tour.ts"

// Chromium makes such a region a stop by itself and Safari does not, so the markup decides, and not the walk.

export async function scrollerUnreachable({ documents, report, acquit }: Bench): Promise<void> {
  const found = (await Promise.all(documents.all.map(({ frame }) => frame.call(script, "scrollers")))).flat()
  if (found.length === 0) return
  const reason = "The region is inert, so nobody is meant to scroll it now."
  acquit(
    found
      .filter(({ isInert }) => isInert)
      .map(({ element }) => ({ rule: "axe/scrollable-region-focusable", element, reason })),
  )
  await report(
    found
      .filter(({ isReachable, isInert }) => !isReachable && !isInert)
      .map(({ element, distance }) => ({
        element,
        kind: "violation",
        message: `This region scrolls by ${distance} pixels, and neither it nor anything in it is in the tab order.`,
        measured: { distance },
      })),
  )
}
