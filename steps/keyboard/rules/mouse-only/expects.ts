import type { Fault } from "../../../../schemas/rule.ts"
import { isSame, script } from "../../documents.ts"
import { isSafeToActivate, type Tour } from "../../tour.ts"
import type { Clickable } from "./applies.ts"

// https://www.w3.org/WAI/WCAG22/Techniques/failures/F54, and F42 for what only looks like a link.

const MOST_PRESSED = 10

function outOfReach({ element, hasRole, hasHandler, invites, mayHaveTwin, label }: Clickable): Fault | undefined {
  const isCertain = hasHandler ? hasRole || invites : hasRole && invites
  // With no role and no pointer, a handler is as likely there to count clicks or to close something.
  if (!isCertain && !hasRole && (label === "" || label.length > 40)) return undefined
  const fact = hasHandler ? "This element answers to a click" : "This element has the role of a control"
  return isCertain && !mayHaveTwin
    ? { element, kind: "violation", message: `${fact}, and Tab never reaches it.` }
    : {
        element,
        kind: "review",
        message: `${fact}, and Tab never reaches it. Check that the keyboard can do the same another way.`,
      }
}

async function ignoresKeys({ cursor, context, documents }: Tour, { element }: Clickable): Promise<boolean> {
  const { frame } = documents.of(element)
  const held = await context.holdWrites()
  if (!isSame((await cursor.goTo(element, { isPatient: true })).element, element)) return false
  const { writes } = await held()
  await frame.call(script, "expectAnswer")
  for (const key of ["Enter", "Space"]) {
    const landing = await cursor.press(key, { isPatient: true })
    if (landing.departure || !isSame(landing.element, element) || (await frame.call(script, "hasAnswered"))) {
      await cursor.press("Escape")
      return false
    }
  }
  return (await held()).writes.length === writes.length
}

export async function mouseOnly(tour: Tour): Promise<void> {
  const { documents, context, report } = tour
  const found = (await Promise.all(documents.all.map(({ frame }) => frame.call(script, "clickables")))).flat()
  if (found.length === 0) return
  const stops = found.filter(({ isStop, hasHandler }) => isStop && hasHandler)
  const deaf = "Tab reaches this element and it answers to a click, but no script listens for a key on it."
  await report([
    ...found.filter(({ isStop }) => !isStop).flatMap((each) => outOfReach(each) ?? []),
    ...stops
      .filter(({ hearsKeys }) => !hearsKeys)
      .map(({ element }): Fault => ({ element, kind: "violation", message: deaf })),
  ])
  // Escape would close a dialog whose loop is still to be judged.
  if (tour.isInPlace || tour.loops.length > 0) return
  const inDoubt = stops.filter((each) => each.hearsKeys && isSafeToActivate(context, each))
  for (const alike of [...Map.groupBy(inDoubt, ({ component }) => component).values()].slice(0, MOST_PRESSED)) {
    if (!(await ignoresKeys(tour, alike[0] as Clickable))) continue
    const message = "This element answers to a click, and Enter and Space changed nothing. Check that they work it."
    await report(alike.map(({ element }) => ({ element, kind: "review", message })))
  }
}
