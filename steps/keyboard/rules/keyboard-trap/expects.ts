import type { ElementRef } from "../../../../schemas/frame.ts"
import type { Fault } from "../../../../schemas/rule.ts"
import { reverseOf } from "../../cursor.ts"
import { Documents, script } from "../../documents.ts"
import { walk } from "../../walk.ts"
import type { Loop } from "../../route.ts"
import { isSafeToActivate, type Tour } from "../../tour.ts"
import { hasUnreadAdvice, keysIn } from "./advice.ts"
import { escapes } from "./escape.ts"

// A loop is a trap if neither a standard key (ACT a1b64e) nor one that the page names (ACT ebe86a) leads out of it.

const ARROWS = ["ArrowDown", "ArrowRight", "ArrowUp", "ArrowLeft"]
const MOST_ACTIVATED = 12
const MOST_ADVISED = 8
const CLOSES = /close|cancel|dismiss|done|\bok\b|accept|reject|[×✕✖]/i

async function helpFor({ documents }: Tour, stops: ReadonlyArray<ElementRef>): Promise<string> {
  const texts = documents.all.map((each) => each.frame.call(script, "helpFor", Documents.own(each, stops)))
  return (await Promise.all(texts)).join("\n")
}

async function judge(tour: Tour, { direction, stops }: Loop): Promise<Omit<Fault, "element"> | undefined> {
  const { cursor, context, documents, held } = tour
  const ends = [...new Set([stops[0], stops.at(-1)])] as Array<ElementRef>
  let hasTriedToLeave = false
  async function frees(key: string | undefined, from: ReadonlyArray<ElementRef>, way = direction): Promise<boolean> {
    for (const stop of from) {
      await cursor.goTo(stop, { isQuiet: true })
      if (key && (await cursor.press(key, { isPatient: true })).departure) hasTriedToLeave = true
      if (await escapes(cursor, stops, way)) return true
    }
    return false
  }

  for (const way of [direction, reverseOf(direction)]) if (await frees(undefined, ends, way)) return undefined
  const { writes } = await held()
  for (const key of ["Escape", ...ARROWS]) if (await frees(key, ends)) return undefined

  const controls = await documents.map(stops, (frame, own) => frame.call(script, "controlsOf", own))
  const buttons = controls.flatMap((control, index) =>
    control.isField ? [] : { control, stop: stops[index] as ElementRef },
  )
  const tried = buttons
    .filter(({ control }) => isSafeToActivate(context, control))
    .sort((a, b) => Number(CLOSES.test(b.control.label)) - Number(CLOSES.test(a.control.label)))
    .slice(0, MOST_ACTIVATED)
  let help = await helpFor(tour, stops)
  for (const { stop } of tried) {
    for (const key of ["Enter", "Space"]) {
      if (await frees(key, [stop])) return undefined
      // The help may be behind a control of the loop.
      help += `\n${await helpFor(tour, stops)}`
    }
  }
  const advised = keysIn(help)
  for (const key of advised.slice(0, MOST_ADVISED))
    if (await frees(key, stops.slice(0, MOST_ACTIVATED))) return undefined

  const fact =
    stops.length === 1
      ? "Neither Tab nor Shift+Tab moves focus off this element"
      : `Tab and Shift+Tab go round the same ${stops.length} stops`
  const isUntried = tried.length < buttons.length || hasTriedToLeave || (await held()).writes.length > writes.length
  if (isUntried || advised.length > MOST_ADVISED || hasUnreadAdvice(help)) {
    const doubt = isUntried ? "a control that leaves the page or sends data" : "a key that the page names"
    return { kind: "review", message: `${fact}, and Escape does not help. Check whether ${doubt} lets the user out.` }
  }
  const named =
    advised.length > 0
      ? `, nor does ${advised.join(" or ")}, which the page names`
      : ", and the page names no key that does"
  return { kind: "violation", message: `${fact}. Escape, Enter, Space and the arrow keys do not end that${named}.` }
}

export async function keyboardTrap(tour: Tour): Promise<void> {
  const { cursor, documents, isInPlace } = tour
  if (isInPlace && tour.loops.length > 0) return tour.omit()
  if (tour.stops.length > 0) await tour.report([])
  const loops = [...tour.loops]
  // A dialog that was opened to be tested, and would not close, is still open.
  if (loops.length === 0 && (await documents.top.frame.call(script, "openedDialog"))) {
    const { loop } = await walk(cursor, { direction: "Tab", most: documents.top.candidates + 100 })
    if (loop) loops.push({ direction: "Tab", stops: loop })
  }
  for (const loop of loops) {
    const [first] = loop.stops as [ElementRef]
    const { frame } = documents.of(first)
    const fault = (await frame.call(script, "isStillStop", first)) && (await judge(tour, loop))
    if (fault) await tour.report([{ ...fault, element: await frame.call(script, "trapAround", first) }])
  }
}
