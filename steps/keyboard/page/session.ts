import { matches, queryAll, rootsOf } from "../../../schemas/dom.ts"
import { HELD_BACK, type ElementRef, type PageScope } from "../../../schemas/frame.ts"
import { recording, setRecording, type Departure, type Recording } from "./recording.ts"
import { survey } from "./scene.ts"
import { activeIn, around, FRAME, isShown, TEXT_FIELD } from "./stops.ts"

export interface Begun {
  readonly root: ElementRef
  readonly frames: ReadonlyArray<ElementRef>
  readonly candidates: number
  readonly isScripted: boolean
  /** A script could change what a key or a move of focus does. */
  readonly listens: boolean
  readonly hasFloating: boolean
  readonly hasModal: boolean
  /** A menu or a list is open, and would close if focus left it. */
  readonly hasPopUp: boolean
}

const POP_UP = "[aria-expanded=true]:is([aria-haspopup], [role=combobox], input), [role=menu], :popover-open"

/** Focus would otherwise arrive before the page has scrolled to it. */
function scrollAtOnce({ scope: { window, document }, scene, ended }: Recording): void {
  const smooth = [...scene.scrolled.keys()].filter(
    (element) => window.getComputedStyle(element).scrollBehavior === "smooth",
  )
  if (smooth.length === 0) return
  const sheet = new window.CSSStyleSheet()
  sheet.replaceSync("*, :host { scroll-behavior: auto !important }")
  for (const root of rootsOf(document)) {
    root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet]
    ended.signal.addEventListener("abort", () => sheet.replaceSync(""))
  }
}

function listen(state: Recording, isInPlace: boolean): void {
  const { window, document } = state.scope
  const options = { capture: true, signal: state.ended.signal }
  const targetOf = (event: Event): Element | undefined => {
    const target = event.composedPath()[0] as Node
    return target.nodeType === Node.ELEMENT_NODE ? (target as Element) : undefined
  }
  function onFocus(event: Event): void {
    const target = targetOf(event)
    if (target && state.touched.at(-1) !== target) state.touched.push(target)
  }
  function onBlur(event: Event): void {
    const target = targetOf(event)
    if (!target) return void (state.hasLeftWindow = true)
    // A field that is left validates itself, and the journey would go on with its errors.
    const isSpared = isInPlace && (target === state.start || matches(target, `select, ${TEXT_FIELD}`))
    if (state.isQuiet || isSpared) event.stopImmediatePropagation()
  }
  // A move within one shadow tree is not heard outside it.
  for (const root of [window, ...rootsOf(document).slice(1)]) {
    root.addEventListener("focus", onFocus, options)
    for (const type of ["blur", "focusout"]) root.addEventListener(type, onBlur, options)
  }
  window.addEventListener(HELD_BACK, (event) => (state.departure = (event as CustomEvent<Departure>).detail), options)
  function onNavigate(event: NavigateEvent): void {
    const { sameDocument, url } = event.destination
    const isRoute = event.navigationType === "push" && new URL(url).pathname !== window.location.pathname
    if (sameDocument && !isRoute) return
    event.preventDefault()
    state.departure = "page"
  }
  window.navigation.addEventListener("navigate", onNavigate, options)

  const observer = new MutationObserver((records) => {
    state.changes += records.length
    for (const { type, target, addedNodes } of records) {
      for (const node of type === "attributes" ? [target] : addedNodes) {
        const isNews = type !== "attributes" || state.scene.hidden.has(node as Element)
        if (node.nodeType === Node.ELEMENT_NODE && isNews) state.changed.add(node as Element)
      }
    }
  })
  for (const root of rootsOf(document))
    observer.observe(root, { subtree: true, childList: true, attributes: true, characterData: true })
  state.ended.signal.addEventListener("abort", () => observer.disconnect())
}

export function begin(scope: PageScope, { isInPlace }: { isInPlace: boolean }): Begun {
  const { document, ref } = scope
  const scene = survey(scope)
  const start = activeIn(document)
  const state: Recording = {
    scope,
    root: document.documentElement,
    scene,
    ended: new AbortController(),
    start,
    previous: start,
    touched: [],
    hasLeftWindow: false,
    departure: undefined,
    changed: new Set(),
    changes: 0,
    isQuiet: false,
  }
  setRecording(state)
  scrollAtOnce(state)
  listen(state, isInPlace)
  scope.newTimers()
  const listens = scene.handlers.key.size + scene.handlers.focus.size > 0
  return {
    root: ref(document.documentElement),
    frames: queryAll(document, FRAME)
      .filter((owner) => isShown(scope, owner))
      .map(ref),
    candidates: scene.candidates.length,
    isScripted: listens || scene.handlers.click.size > 0 || document.querySelector("script") !== null,
    listens,
    hasFloating: scene.floating.size > 0,
    hasModal: scene.modal !== undefined,
    hasPopUp: start !== undefined && around(start, POP_UP) !== undefined,
  }
}

/** Puts focus and every scroll position back where they were. */
export function rewind(scope: PageScope): void {
  const state = recording(scope)
  state.isQuiet = true
  if (state.start) (state.start as HTMLElement).focus({ preventScroll: true })
  else (activeIn(scope.document) as HTMLElement | undefined)?.blur()
  state.isQuiet = false
  for (const [element, place] of state.scene.scrolled)
    Element.prototype.scrollTo.call<Element, [ScrollToOptions], void>(element, { ...place, behavior: "instant" })
}

export function end(scope: PageScope): void {
  rewind(scope)
  setRecording(undefined)
}
