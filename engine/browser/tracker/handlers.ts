import { HANDLES, type Gesture } from "./protocol.ts"

// Which elements the page's scripts have made answer to the pointer. No DOM interface tells.

const GESTURES = new Map<unknown, Gesture>([
  ["click", "click"],
  ["mousedown", "click"],
  ["pointerdown", "click"],
  ["mouseenter", "hover"],
  ["mouseover", "hover"],
  ["pointerenter", "hover"],
  ["pointerover", "hover"],
])

const { CustomEvent, Element, Set } = globalThis
const listening = { click: new Set<Element>(), hover: new Set<Element>() }

export function noteHandler(target: EventTarget, type: unknown): void {
  const gesture = GESTURES.get(type)
  if (gesture && target instanceof Element) listening[gesture].add(target)
}

function notePropertiesIn(root: ParentNode): void {
  root.querySelectorAll<HTMLElement>("*").forEach((element) => {
    // React sets an empty `onclick` on each element that it handles clicks for.
    if (element.onclick ?? element.onmousedown) listening.click.add(element)
    if (element.onmouseenter ?? element.onmouseover) listening.hover.add(element)
    if (element.shadowRoot) notePropertiesIn(element.shadowRoot)
  })
}

/** An element cannot be put in an answer, so each is the target of an event. */
export function pointOutHandlers(): true {
  notePropertiesIn(document)
  for (const gesture of ["click", "hover"] as const) {
    listening[gesture].forEach((element) => {
      if (element.isConnected) element.dispatchEvent(new CustomEvent(HANDLES, { detail: gesture, composed: true }))
    })
  }
  return true
}
