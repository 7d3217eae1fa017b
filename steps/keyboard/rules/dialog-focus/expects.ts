import { setTimeout as sleep } from "node:timers/promises"
import type { ElementRef } from "../../../../schemas/frame.ts"
import { Documents, isSame, script } from "../../documents.ts"
import { isSafeToActivate, type Tour } from "../../tour.ts"
import type { OpenDialog } from "./applies.ts"

// Focus goes into a dialog and comes back to its trigger: https://www.w3.org/WAI/WCAG22/Techniques/failures/F85

const MOST_OPENED = 30
const MOST_GUESSED = 8
/** A dialog may be fetched, or wait for the end of an animation. That is about a second. */
const POLLS = { times: 10, pause: 100 }

/** The dialog, once it is as wanted or has had its time. */
async function dialogOnce(
  { cursor, documents }: Tour,
  trigger: ElementRef,
  isAsWanted: (dialog: OpenDialog | undefined) => boolean,
): Promise<OpenDialog | undefined> {
  for (let poll = 1; ; poll++) {
    await cursor.look({ isPatient: poll === 1 })
    const dialog = await documents.of(trigger).frame.call(script, "openedDialog")
    if (isAsWanted(dialog) || poll === POLLS.times) return dialog
    await sleep(POLLS.pause)
  }
}

async function judgeEntry(tour: Tour, trigger: ElementRef, { element, isModal }: OpenDialog): Promise<void> {
  await tour.cursor.press("Tab")
  const isNext = (await dialogOnce(tour, trigger, () => true))?.hasFocus ?? true
  if (isNext && !isModal) return
  const fact = "When Enter opens this dialog, focus stays outside it"
  const message = isNext
    ? `${fact} until the next Tab. Check that a screen reader's user learns of it.`
    : `${fact}, and the next Tab does not lead there.`
  await tour.report([{ element, kind: isModal && !isNext ? "violation" : "review", message, cause: "not taken" }])
}

async function close(tour: Tour, trigger: ElementRef, { closer }: OpenDialog): Promise<boolean> {
  const isClosed = async (): Promise<boolean> => !(await dialogOnce(tour, trigger, (dialog) => !dialog))
  await tour.context.press("Escape")
  if (await isClosed()) return true
  if (!closer || !isSafeToActivate(tour.context, closer)) return false
  await tour.cursor.goTo(closer.element)
  await tour.context.press("Enter")
  return isClosed()
}

async function judgeReturn(tour: Tour, trigger: ElementRef): Promise<void> {
  const { cursor, documents, forward } = tour
  for (let poll = 0; poll < POLLS.times; poll++) {
    const { element } = await cursor.look({ isPatient: poll === 0 })
    if (element && (await documents.of(element).frame.call(script, "isStillStop", element))) return
    if (element && poll === POLLS.times - 1) return
    await sleep(POLLS.pause)
  }
  if (!(await documents.of(trigger).frame.call(script, "isOnOffer", trigger))) return
  // The browser goes on from where the dialog was, which may be just after its trigger.
  const { element } = await cursor.press("Tab")
  const next = forward[forward.findIndex((stop) => isSame(stop, trigger)) + 1]
  const isNear = isSame(element, trigger) || isSame(element, next) || (!element && !next)
  const fact = "When the dialog that this control opens is closed, no element has focus"
  const message = isNear
    ? `${fact}. Check that a screen reader's user keeps their place.`
    : `${fact}, and Tab goes on from another part of the page.`
  await tour.report([{ element: trigger, kind: isNear ? "review" : "violation", message, cause: "not returned" }])
}

/** False if a dialog is left open. */
async function tryTrigger(tour: Tour, trigger: ElementRef, isGuess = false): Promise<boolean> {
  const { cursor, context, documents } = tour
  if (!isSame((await cursor.goTo(trigger)).element, trigger)) return true
  await documents.of(trigger).frame.call(script, "expectDialog")
  await context.press("Enter")
  const dialog = await dialogOnce(tour, trigger, (opened) => opened?.hasFocus ?? isGuess)
  if (!dialog) return context.press("Escape").then(() => true)
  await tour.report([])
  if (!dialog.hasFocus) await judgeEntry(tour, trigger, dialog)
  if (!(await close(tour, trigger, dialog))) return false
  if (dialog.hasFocus) await judgeReturn(tour, trigger)
  return true
}

async function tryOtherButtons(tour: Tour): Promise<void> {
  const scripted = tour.documents.all.filter(({ isScripted }) => isScripted)
  const found = await Promise.all(scripted.map(({ frame }) => frame.call(script, "possibleTriggers")))
  const buttons = found.flat().filter((button) => isSafeToActivate(tour.context, button))
  if (buttons.length > 0 && tour.isInPlace) return tour.omit()
  for (const { element } of buttons.slice(0, MOST_GUESSED)) if (!(await tryTrigger(tour, element, true))) return
}

export async function dialogFocus(tour: Tour): Promise<void> {
  const { documents, context } = tour
  const { top } = documents
  const [element, behind = 0] = (await top.frame.call(script, "leakingModal", Documents.own(top, tour.stops))) ?? []
  const message = `Tab reaches ${behind} of the stops behind this modal dialog. Check that a user can tell where focus is.`
  if (element) await tour.report(behind > 0 ? [{ element, kind: "review", message, cause: "not kept" }] : [])

  const found = await Promise.all(documents.all.map(({ frame }) => frame.call(script, "dialogTriggers")))
  const triggers = found.flat().filter((trigger) => isSafeToActivate(context, trigger))
  if (triggers.length > 0 && tour.isInPlace) return tour.omit()
  if (top.hasModal || tour.loops.length > 0) return
  for (const [index, trigger] of triggers.entries()) {
    const hasClosed = await tryTrigger(tour, trigger.element)
    const left = triggers.length - index - 1
    if (left === 0 && !hasClosed) return
    if (left === 0 || (hasClosed && index + 1 < MOST_OPENED)) continue
    const why = hasClosed ? `only ${MOST_OPENED} are opened` : "neither Escape nor a close button ended the last"
    return tour.leaveUnchecked(`${left} of the page's dialogs were not tried with the keyboard, since ${why}.`)
  }
  await tryOtherButtons(tour)
}
