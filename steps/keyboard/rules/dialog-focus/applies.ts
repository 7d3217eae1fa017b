import { attribute, matches, queryAll, read, rootOf } from "../../../../schemas/dom.ts"
import type { ElementRef, PageScope } from "../../../../schemas/frame.ts"
import { perRecording, recording } from "../../page/recording.ts"
import { dialogsIn, isBehindModal, isModal } from "../../page/scene.ts"
import {
  activeIn,
  around,
  COMPOSITE,
  controlOf,
  DIALOG,
  holds,
  isInOrder,
  isShown,
  labelOf,
  type Control,
} from "../../page/stops.ts"

// Stops whose markup says that they open a dialog, buttons that may do so, and a modal dialog that is open already.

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
const BUTTON = "button, [type=button], [role=button], a[href='#'], a[href^='javascript:']"
const DOES_OTHERWISE =
  "[type=reset], [aria-pressed], [aria-haspopup=menu], [aria-haspopup=listbox], [aria-disabled=true]"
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

/** Plain buttons that have a handler, or all of them on a page that keeps a dialog ready. Rows of a list count once. */
export function possibleTriggers(scope: PageScope): Array<Trigger> {
  const { scene } = recording(scope)
  const keepsDialog = queryAll(scope.document, DIALOG).some((dialog) => !isShown(scope, dialog))
  const buttons = scene.candidates
    .filter((stop) => (keepsDialog || scene.handlers.click.has(stop)) && matches(stop, BUTTON))
    .filter((stop) => !matches(stop, `${DECLARES}, ${DOES_OTHERWISE}`) && !dialogNamedBy(stop))
    .filter((stop) => !around(stop, `${COMPOSITE}, ${DIALOG}`) && isShown(scope, stop))
  const kinds = Map.groupBy(buttons, (stop) => `${scope.component(stop)} ${labelOf(stop).split(" ")[0]}`)
  return Array.from(kinds.values(), ([stop]) => ({
    ...controlOf(stop as Element),
    element: scope.ref(stop as Element),
  }))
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
