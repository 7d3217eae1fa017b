import { ancestryOf, focusedIn, matches } from "../../../schemas/dom.ts"
import type { ElementRef, PageScope } from "../../../schemas/frame.ts"
import { Reading } from "./reading.ts"

// What a person does to a page through a screen reader.

/** Where the focus is, or else the part of the page that its address names, as the element that is heard there. */
export function pointOfRegard(scope: PageScope): { element: ElementRef; hasFocus: boolean } | null {
  const focused = focusedIn(scope.document)
  const hasFocus = focused !== undefined && !matches(focused, "html, body, iframe, frame")
  const point = hasFocus ? focused : scope.document.querySelector(":target")
  const heard = point && new Reading(scope).firstAt(point)
  return heard ? { element: scope.ref(heard.element), hasFocus } : null
}

export function takesText(scope: PageScope, ref: ElementRef): boolean {
  const element = scope.element(ref)
  return matches(element, "input, textarea") || (element as HTMLElement).isContentEditable === true
}

function choose({ window }: PageScope, option: HTMLOptionElement, list: HTMLSelectElement): void {
  list.focus()
  option.selected = list.multiple ? !option.selected : true
  for (const type of ["input", "change"]) list.dispatchEvent(new window.Event(type, { bubbles: true }))
}

/**
 * A screen reader's click goes to the element itself, even one that is off screen or covered. A link that would open
 * another tab is not clicked, and its address is given.
 */
export function activate(scope: PageScope, ref: ElementRef): { isDisabled?: boolean; address?: string } {
  const { window, document } = scope
  const element = scope.element(ref)
  const lineage = ancestryOf(element)
  const around = <E extends Element>(selector: string): E | undefined =>
    lineage.find((each) => matches(each, selector)) as E | undefined
  if (around(":disabled:not(fieldset)")) return { isDisabled: true }

  const link = around<HTMLAnchorElement>("a[href], area[href]")
  const target = link?.getAttribute("target") ?? document.querySelector("base[target]")?.getAttribute("target")
  if (link && target?.toLowerCase() === "_blank" && /^https?:$/.test(link.protocol)) return { address: link.href }
  const list = around<HTMLSelectElement>("select")
  if (list && matches(element, "option")) {
    choose(scope, element as HTMLOptionElement, list)
    return {}
  }

  const options = { bubbles: true, cancelable: true, composed: true, view: window, pointerType: "mouse", detail: 1 }
  const send = (type: string): boolean => element.dispatchEvent(new window.PointerEvent(type, options))
  send("pointerdown")
  if (send("mousedown")) around<HTMLElement>("a[href], button, input, select, textarea, summary, [tabindex]")?.focus()
  for (const type of ["pointerup", "mouseup", "click"]) send(type)
  return {}
}
