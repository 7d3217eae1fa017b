import { HANDLES, type Gesture } from "./protocol.ts"

// Which elements the page's scripts have made answer to the pointer or the keyboard. No DOM interface tells.

const GESTURES = new Map<unknown, Gesture>([
  ["click", "click"],
  ["mousedown", "click"],
  ["pointerdown", "click"],
  ["mouseenter", "hover"],
  ["mouseover", "hover"],
  ["pointerenter", "hover"],
  ["pointerover", "hover"],
  ["keydown", "key"],
  ["keyup", "key"],
  ["keypress", "key"],
  ["focus", "focus"],
  ["blur", "focus"],
  ["focusin", "focus"],
  ["focusout", "focus"],
])

const { CustomEvent, Element, Set, ShadowRoot } = globalThis
const listening = {
  click: new Set<Element>(),
  hover: new Set<Element>(),
  key: new Set<Element>(),
  focus: new Set<Element>(),
}
/** Those of the document and the window, which may be given before there is a root element. */
const pageWide = new Set<Gesture>()

export function noteHandler(target: EventTarget, type: unknown): void {
  const gesture = GESTURES.get(type)
  if (gesture && target instanceof Element) listening[gesture].add(target)
  else if (gesture !== "key" && gesture !== "focus") return
  else if (target instanceof ShadowRoot) listening[gesture].add(target.host)
  else pageWide.add(gesture)
}

function noteKeyboardProperties(target: GlobalEventHandlers & EventTarget): void {
  if (target.onkeydown ?? target.onkeyup ?? target.onkeypress) noteHandler(target, "keydown")
  if (target.onfocus ?? target.onblur) noteHandler(target, "focus")
}

function notePropertiesIn(root: ParentNode): void {
  // These two have no property.
  root.querySelectorAll("[onfocusin], [onfocusout]").forEach((element) => listening.focus.add(element))
  root.querySelectorAll<HTMLElement>("*").forEach((element) => {
    // React sets an empty `onclick` on each element that it handles clicks for.
    if (element.onclick ?? element.onmousedown) listening.click.add(element)
    if (element.onmouseenter ?? element.onmouseover) listening.hover.add(element)
    noteKeyboardProperties(element)
    if (element.shadowRoot) notePropertiesIn(element.shadowRoot)
  })
}

/** An element cannot be put in an answer, so each is the target of an event. */
export function pointOutHandlers(): true {
  notePropertiesIn(document)
  noteKeyboardProperties(document)
  noteKeyboardProperties(window)
  if (document.documentElement) pageWide.forEach((gesture) => listening[gesture].add(document.documentElement))
  for (const gesture of ["click", "hover", "key", "focus"] as const) {
    listening[gesture].forEach((element) => {
      if (element.isConnected) element.dispatchEvent(new CustomEvent(HANDLES, { detail: gesture, composed: true }))
    })
  }
  return true
}
