import type { ElementRef } from "../../../../schemas/frame.ts"
import { isSame, script } from "../../documents.ts"
import type { Tour } from "../../tour.ts"

// A handler far up the tree, as frameworks set, does not tell which elements it serves. Trying them does.

/** Does something to the page, and tells whether the page answered. What that opened is closed again. */
async function isAnswered(
  { cursor, documents, held }: Tour,
  at: ElementRef,
  act: () => Promise<void>,
): Promise<boolean> {
  const { frame } = documents.of(at)
  const [before, { writes }] = [await cursor.look(), await held()]
  await frame.call(script, "expectAnswer")
  await act()
  const { element, departure } = await cursor.look({ isPatient: true })
  const hasMoved = element !== undefined && !isSame(element, before.element)
  const hasAnswered =
    hasMoved ||
    departure !== undefined ||
    (await frame.call(script, "hasAnswered")) ||
    (await held()).writes.slice(writes.length).some(({ isOneWay }) => !isOneWay)
  if (hasAnswered) await cursor.press("Escape", { isPatient: true })
  return hasAnswered
}

/** Whether Enter and Space do nothing, and whether focus alone did something, which may be all that a click does. */
export async function tryKeys(tour: Tour, stop: ElementRef): Promise<"works" | "answers focus" | "deaf"> {
  const { cursor, context, documents } = tour
  const { frame } = documents.of(stop)
  await cursor.blur({ isPatient: true })
  await frame.call(script, "expectAnswer")
  if (!isSame((await cursor.goTo(stop, { isPatient: true })).element, stop)) return "works"
  const answersFocus = await frame.call(script, "hasAnswered")
  for (const key of ["Enter", "Space"]) if (await isAnswered(tour, stop, () => context.press(key))) return "works"
  return answersFocus ? "answers focus" : "deaf"
}

/** A page that answers a click on its background too, as one that counts clicks does, proves nothing. */
export async function answersClick(tour: Tour, element: ElementRef): Promise<boolean> {
  const { frame, root } = tour.documents.of(element)
  const answersAt = (at: ElementRef): Promise<boolean> => isAnswered(tour, at, () => frame.call(script, "click", at))
  return !(await answersAt(root)) && answersAt(element)
}
