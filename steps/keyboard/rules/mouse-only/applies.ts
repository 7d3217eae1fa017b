import {
  ancestryOf,
  attribute,
  boxOf,
  matches,
  parentOf,
  queryAll,
  renderedChildrenOf,
} from "../../../../schemas/dom.ts"
import type { ElementRef, PageScope } from "../../../../schemas/frame.ts"
import { perRecording, recording, type Recording } from "../../page/recording.ts"
import { isBehindModal, isHandled, isInert } from "../../page/scene.ts"
import {
  around,
  COMPOSITE,
  controlOf,
  FRAME,
  isFocusable,
  isInOrder,
  isShown,
  labelOf,
  type Control,
} from "../../page/stops.ts"

// What answers to a click, has a control's role or shows a hand, and is no control that the browser lets keys work.

export interface Clickable extends Control {
  readonly element: ElementRef
  readonly component: string
  readonly isStop: boolean
  /** It has the role of a control. */
  readonly hasRole: boolean
  /** It has a click handler of its own, or is a label, whose click the browser hands on. */
  readonly hasHandler: boolean
  /** The pointer, or an `onclick` in its markup, shows that it is meant to be clicked. */
  readonly invites: boolean
  /** A handler of its own, or of something around it, hears keys. */
  readonly hearsKeys: boolean
  /** Another control may do the same, or a script may give it focus. */
  readonly mayHaveTwin: boolean
}

const ROLE = "[role=button], [role=link], [role=checkbox], [role=switch], [role=radio], [role=tab], [role^=menuitem]"
/** The browser works these, or hands their clicks to a control. */
const NATIVE = `a[href], button, input, select, textarea, summary, label, option, video, audio, [contenteditable], ${FRAME}`
const OFF = "[aria-disabled=true], [disabled], .disabled"
/** Widgets whose every item must be reached. */
const ROVING = "[role=tablist], [role=radiogroup], [role=toolbar]"
/** Parts of a row or a card, whose click often does what its link does. */
const PART = "td, th, img, picture, figure, h1, h2, h3, h4, h5, h6"
const MOST_COMPARED = 500

const stopLabelsOf = perRecording(() => ({ labels: undefined as ReadonlySet<string> | undefined }))

const isOperable = (element: Element): boolean =>
  isInOrder(element) && matches(element, `${NATIVE}, ${ROLE}, [role=combobox]`)

const points = ({ window }: PageScope, element: Element): boolean =>
  window.getComputedStyle(element).cursor === "pointer"

/** A label that stands in for a box or a file field that is not displayed, and so takes no focus. */
function isStandIn(element: Element): boolean {
  const control = matches(element, "label") ? (element as HTMLLabelElement).control : null
  if (!control || !matches(control, ":enabled:is([type=checkbox], [type=radio], [type=file])")) return false
  return !control.checkVisibility({ visibilityProperty: true })
}

/** An icon or a caption beside a field usually passes its click on to that. */
function isBesideField(element: Element): boolean {
  const siblings = renderedChildrenOf(parentOf(element) ?? element)
  const at = siblings.indexOf(element)
  const near = siblings.slice(Math.max(at - 2, 0), at + 3)
  return near.some((each) => matches(each, "input, select, textarea") && isInOrder(each))
}

function mayHaveTwin(state: Recording, element: Element): boolean {
  const { scope, scene } = state
  const label = labelOf(element)
  const labels = (stopLabelsOf(state).labels ??= new Set(scene.candidates.slice(0, MOST_COMPARED).map(labelOf)))
  if (attribute(element, "aria-hidden") === "true" || (label !== "" && labels.has(label))) return true
  if (isFocusable(element) && (isHandled(scene.handlers.key, element) || around(element, COMPOSITE))) return true
  if (matches(element, ROLE) && /\p{L}{2}/u.test((element as HTMLElement).innerText ?? "")) return false
  if (isStandIn(element)) return (element as HTMLLabelElement).control?.matches("[type=file]") === true || label === ""
  const item = matches(element, PART) && ancestryOf(element).slice(1, 3)
  return (
    isBesideField(element) ||
    (item && item.some((outer) => scene.reachable.has(outer) && !matches(outer, "html, body, main"))) ||
    around(element, "svg svg, svg *") !== undefined ||
    (boxOf(element).height > scope.window.innerHeight / 2 && label === "")
  )
}

/** An item of a widget is reached by arrow keys, unless Tab never enters the widget or no script hears a key. */
function isReachedByArrows({ scene }: Recording, element: Element): boolean {
  const widget = around(element, COMPOSITE)
  if (!widget) return false
  if (!matches(widget, ROVING)) return true
  const hearsKeys = isHandled(scene.handlers.key, element) || [...scene.handlers.key].some((at) => widget.contains(at))
  return scene.reachable.has(widget) && hearsKeys
}

function isOwnControl(state: Recording, element: Element): boolean {
  const { scope, scene } = state
  const standsIn = isStandIn(element)
  const isNative = !standsIn && around(element, NATIVE) !== undefined
  const isRovingButton = matches(element, "[role=tab][tabindex='-1']")
  if (matches(element, "html, body, form, dialog") || (isNative && !isRovingButton)) return false
  if (around(element, OFF) || !isShown(scope, element)) return false
  if (isInert(scene, element) || isBehindModal(scene, element)) return false
  if (scope.window.getComputedStyle(element).pointerEvents === "none") return false
  // A handler on a card or a list is there for the controls within it.
  const holdsControl = !standsIn && element.querySelector(`${ROLE}, ${NATIVE}, [tabindex]`) !== null
  if (isInOrder(element)) {
    const isPlain = !holdsControl && attribute(element, "role") === null && scene.handlers.click.has(element)
    return (matches(element, ROLE) || isPlain) && !around(element, COMPOSITE)
  }
  if (scene.reachable.has(element) || holdsControl || isReachedByArrows(state, element)) return false
  return !ancestryOf(element).some(
    (outer) => isOperable(outer) || (isInOrder(outer) && isHandled(scene.handlers.key, outer)),
  )
}

export function clickables(scope: PageScope): Array<Clickable> {
  const state = recording(scope)
  const { handlers, pointing } = state.scene
  const suspects = [
    ...handlers.click,
    ...queryAll(scope.document, `${ROLE}, label`),
    ...pointing.filter((each) => !matches(each, NATIVE)),
  ]
  const found = new Set([...new Set(suspects)].filter((each) => isOwnControl(state, each)))
  const isPartOfOther = (element: Element): boolean =>
    ancestryOf(element)
      .slice(1)
      .some(
        (outer) => found.has(outer) && (matches(outer, ROLE) || (handlers.click.has(outer) && points(scope, outer))),
      )
  return [...found]
    .filter((element) => matches(element, ROLE) || !isPartOfOther(element))
    .map((element) => ({
      ...controlOf(element),
      element: scope.ref(element),
      component: scope.component(element),
      isStop: isInOrder(element),
      hasRole: matches(element, ROLE),
      hasHandler: handlers.click.has(element) || isStandIn(element),
      invites:
        points(scope, element) ||
        isStandIn(element) ||
        /^(?!\s*(event\.stop|return false))./s.test(attribute(element, "onclick") ?? ""),
      hearsKeys: isHandled(handlers.key, element),
      mayHaveTwin: !isInOrder(element) && mayHaveTwin(state, element),
    }))
}
