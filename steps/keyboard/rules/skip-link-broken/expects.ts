import { Documents, isSame, script } from "../../documents.ts"
import type { Tour } from "../../tour.ts"

// After Enter, the next Tab goes on from the target: https://www.w3.org/WAI/WCAG22/Techniques/general/G1

const FIRST_STOPS = 10

export async function skipLinkBroken(tour: Tour): Promise<void> {
  const { cursor, forward } = tour
  const { top } = tour.documents
  const links = await top.frame.call(script, "skipLinks", Documents.own(top, forward.slice(0, FIRST_STOPS)))
  if (links.length > 0 && tour.isInPlace) return tour.omit()
  for (const { element, fragment, isNamed } of links) {
    const next = forward[forward.findIndex((stop) => isSame(stop, element)) + 1]
    if (!isSame((await cursor.goTo(element, { isQuiet: true })).element, element)) continue
    await tour.report([])
    const changes = await top.frame.call(script, "changesSoFar")
    const followed = await cursor.press("Enter", { isPatient: true })
    if (followed.departure || (followed.element && !isSame(followed.element, element))) continue
    // "Skip the tour" and "Jump to…" are buttons in the guise of a link.
    const hasActed = (await top.frame.call(script, "changesSoFar")) > changes
    if (hasActed && fragment === "") continue
    const landed = (await cursor.press("Tab")).element
    // An empty fragment leads to the top of the page.
    if (next && !isSame(landed, next) && !isSame(landed, forward[0])) continue
    const target = await top.frame.call(script, "skipTarget", fragment)
    if (target === "reached") continue
    const why = {
      missing: fragment ? `Nothing on the page has the id "${fragment}".` : "It names no target.",
      hidden: `Its target "${fragment}" is not displayed.`,
      ahead: `A script keeps focus from moving to "${fragment}".`,
    }[target]
    await cursor.goTo(element, { isQuiet: true })
    const message = `After Enter on this link, Tab has skipped nothing. ${why}`
    const isCertain = isNamed && !(hasActed && target === "missing")
    await tour.report([{ element, kind: isCertain ? "violation" : "review", message }])
  }
}
