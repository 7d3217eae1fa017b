import { ancestryOf, attribute, boxOf, matches, parentOf, queryAll } from "../../../../schemas/dom.ts"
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

// What answers to a click, or has a control's role, and is no control of the browser's.

export interface Clickable extends Control {
  readonly element: ElementRef
  readonly component: string
  readonly isStop: boolean
  /** It has the role of a control. */
  readonly hasRole: boolean
  /** It has a click handler of its own. */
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

const isOperable = (element: Element): boolean =>
  isInOrder(element) && matches(element, `${NATIVE}, ${ROLE}, [role=combobox]`)

function mayHaveTwin({ scope, scene }: Recording, element: Element, labels: () => ReadonlySet<string>): boolean {
  const label = labelOf(element)
  if (isFocusable(element) || attribute(element, "aria-hidden") === "true" || labels().has(label)) return true
  // An icon or a caption beside a field usually passes its click on to that.
  const parent = parentOf(element)
  const siblings = parent && scene.reachable.has(parent) ? [...parent.children] : []
  const isBesideField = siblings.some((each) => matches(each, "input, select, textarea") && isInOrder(each))
  return (
    isBesideField ||
    around(element, "svg svg, svg *") !== undefined ||
    (boxOf(element).height > scope.window.innerHeight / 2 && label === "")
  )
}

export function clickables(scope: PageScope): Array<Clickable> {
  const state = recording(scope)
  const { scene } = state
  const { click, key } = scene.handlers
  let labels: Set<string> | undefined
  const stopLabels = (): Set<string> =>
    (labels ??= new Set(scene.candidates.slice(0, 500).map(labelOf).filter(Boolean)))
  const points = (element: Element | undefined): boolean =>
    element !== undefined && scope.window.getComputedStyle(element).cursor === "pointer"

  function isOwnControl(element: Element): boolean {
    if (
      matches(element, "html, body, form, dialog") ||
      around(element, `${NATIVE}, ${OFF}`) ||
      !isShown(scope, element)
    )
      return false
    if (isInert(scene, element) || isBehindModal(scene, element)) return false
    if (scope.window.getComputedStyle(element).pointerEvents === "none") return false
    if (isInOrder(element)) return matches(element, ROLE) && !around(element, COMPOSITE)
    // A handler on a card or a list is there for the controls within it.
    if (scene.reachable.has(element) || element.querySelector(`${ROLE}, ${NATIVE}`)) return false
    const widget = around(element, COMPOSITE)
    if (
      widget &&
      (scene.reachable.has(widget) || !matches(widget, "[role=tablist], [role=radiogroup], [role=toolbar]"))
    )
      return false
    return !ancestryOf(element).some((outer) => isOperable(outer) || (isInOrder(outer) && isHandled(key, outer)))
  }

  const found = new Set([...click, ...queryAll(scope.document, ROLE)].filter(isOwnControl))
  return [...found]
    .filter(
      (element) =>
        matches(element, ROLE) ||
        !ancestryOf(element)
          .slice(1)
          .some((outer) => found.has(outer) && points(outer)),
    )
    .map((element) => ({
      ...controlOf(element),
      element: scope.ref(element),
      component: scope.component(element),
      isStop: isInOrder(element),
      hasRole: matches(element, ROLE),
      hasHandler: click.has(element),
      invites: points(element) || /^(?!\s*(event\.stop|return false))./s.test(attribute(element, "onclick") ?? ""),
      hearsKeys: isHandled(key, element),
      mayHaveTwin: !isInOrder(element) && mayHaveTwin(state, element, stopLabels),
    }))
}

const answersOf = perRecording(() => ({ events: [] as Array<Event>, changes: 0 }))

export function expectAnswer(scope: PageScope): void {
  const state = recording(scope)
  const answers = Object.assign(answersOf(state), { events: [] as Array<Event>, changes: state.changes })
  const { events } = answers
  for (const type of ["click", "keydown", "keyup"])
    scope.window.addEventListener(type, (event) => events.push(event), { capture: true, signal: state.ended.signal })
}

/** Whether the page has done anything about the keys since `expectAnswer`. */
export function hasAnswered(scope: PageScope): boolean {
  const state = recording(scope)
  const { events, changes } = answersOf(state)
  return state.changes > changes || events.some(({ type, defaultPrevented }) => type === "click" || defaultPrevented)
}
