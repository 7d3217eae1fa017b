import { attribute, matches, read, rootOf } from "../../../../schemas/dom.ts"
import type { ElementRef, PageScope } from "../../../../schemas/frame.ts"
import { perRecording, recording } from "../../page/recording.ts"
import { dialogsIn, isBehindModal, isModal } from "../../page/scene.ts"
import {
  activeIn,
  around,
  controlOf,
  DIALOG,
  holds,
  isInOrder,
  isShown,
  labelOf,
  type Control,
} from "../../page/stops.ts"

// Stops whose markup says that they open a dialog, and a modal dialog that is open already.

export interface Trigger extends Control {
  readonly element: ElementRef
}

export interface OpenDialog {
  readonly element: ElementRef
  readonly isModal: boolean
  readonly hasFocus: boolean
  /** Its own control that closes it. */
  readonly closer?: Trigger
}

const DECLARES = "[aria-haspopup=dialog], [data-toggle=modal], [data-bs-toggle=modal], [command=show-modal]"
const NAMES_TARGET = /^(aria-controls|commandfor|popovertarget|onclick|data-.*(target|modal|dialog).*)$/
const CLOSES = /^(close|cancel|dismiss)\b|^[×✕✖x]$/i

const shownOf = perRecording(() => ({ before: undefined as Array<Element> | undefined }))

function dialogNamedBy(stop: Element): Element | undefined {
  const values = [...read(stop, "attributes")].filter(({ name }) => NAMES_TARGET.test(name))
  const ids = values.flatMap(({ value }) => value.match(/[\w:-]+/g) ?? [])
  return ids.flatMap((id) => rootOf(stop).getElementById(id) ?? []).find((each) => matches(each, DIALOG))
}

/** One for each dialog, or for each component where the markup names none. */
export function dialogTriggers(scope: PageScope): Array<Trigger> {
  const { scene } = recording(scope)
  const byDialog = new Map<Element | string, Trigger>()
  for (const stop of scene.candidates) {
    const dialog = dialogNamedBy(stop)
    if (dialog ? isShown(scope, dialog) : !matches(stop, DECLARES)) continue
    const key = dialog ?? scope.component(stop)
    if (!byDialog.has(key) && !isBehindModal(scene, stop))
      byDialog.set(key, { ...controlOf(stop), element: scope.ref(stop) })
  }
  return [...byDialog.values()]
}

export function expectDialog(scope: PageScope): void {
  shownOf(recording(scope)).before = dialogsIn(scope)
}

/** The dialog that has appeared since `expectDialog`. */
export function openedDialog(scope: PageScope): OpenDialog | undefined {
  const { before } = shownOf(recording(scope))
  const dialog = before && dialogsIn(scope).find((each) => !before.includes(each))
  if (!dialog) return undefined
  const active = activeIn(scope.document)
  const closer = [...dialog.querySelectorAll("*")].find(
    (each) =>
      isInOrder(each) &&
      (CLOSES.test(labelOf(each)) || (attribute(each, "data-dismiss") ?? attribute(each, "data-bs-dismiss")) !== null),
  )
  return {
    element: scope.ref(dialog),
    isModal: isModal(dialog),
    // Some give focus to a wrapper around the dialog.
    hasFocus: active !== undefined && (holds(dialog, active) || holds(active, dialog)),
    closer: closer && { ...controlOf(closer), element: scope.ref(closer) },
  }
}

/** A modal dialog that was open at first, with how many of the stops lie behind it. */
export function leakingModal(scope: PageScope, stops: ReadonlyArray<ElementRef>): [ElementRef, number] | undefined {
  const { scene } = recording(scope)
  if (!scene.modal) return undefined
  const behind = stops
    .map(scope.element)
    .filter((stop) => isBehindModal(scene, stop) && !around(stop, DIALOG) && isShown(scope, stop))
  return [scope.ref(scene.modal), behind.length]
}
