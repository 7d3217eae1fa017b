import { ancestryOf, attribute, boxOf, focusedIn, matches, queryAll, read, rootOf } from "../../../schemas/dom.ts"
import type { PageScope } from "../../../schemas/frame.ts"
import { collapsed } from "../../../schemas/text.ts"

// What the markup says of the tab order: https://html.spec.whatwg.org/#sequential-focus-navigation

export const FRAME = "iframe, frame, object, embed"
export const DIALOG = "dialog, [role=dialog], [role=alertdialog], [aria-modal=true]"
/** Widgets that are one stop, and within which arrow keys move. */
export const COMPOSITE =
  "[role=tablist], [role=menu], [role=menubar], [role=listbox], [role=tree], [role=treegrid], [role=grid], " +
  "[role=radiogroup], [role=toolbar], [role=application], [aria-activedescendant]"
export const TEXT_FIELD =
  "textarea, [contenteditable]:read-write, input:not([type=button], [type=submit], [type=reset], [type=image], " +
  "[type=checkbox], [type=radio], [type=range], [type=color], [type=file])"

const NATIVE =
  "a[href], a[*|href], area[href], button, input:not([type=hidden]), select, textarea, iframe, frame, " +
  "details > summary:first-of-type, audio[controls], video[controls], [contenteditable]:not([contenteditable=false])"

export function tabIndexOf(element: Element): number | undefined {
  const index = parseInt(attribute(element, "tabindex") ?? "", 10)
  return Number.isNaN(index) ? undefined : index
}

export const isFocusable = (element: Element): boolean => tabIndexOf(element) !== undefined || matches(element, NATIVE)

/** Whether Tab would stop here, if nothing made the element inert. */
export function isInOrder(element: Element): boolean {
  if ((tabIndexOf(element) ?? 0) < 0 || !isFocusable(element) || matches(element, ":disabled")) return false
  return matches(element, "area") || Element.prototype.checkVisibility.call(element, { visibilityProperty: true })
}

export const candidatesIn = (document: Document): Array<Element> =>
  queryAll(document, `${NATIVE}, [tabindex]`).filter(isInOrder)

export const around = (element: Element, selector: string): Element | undefined =>
  ancestryOf(element).find((outer) => matches(outer, selector))

export const holds = (outer: Element, inner: Element): boolean => ancestryOf(inner).includes(outer)

/** The element with focus, within shadow roots too. */
export function activeIn(document: Document): Element | undefined {
  const active = focusedIn(document)
  return active && (active !== document.body || matches(active, ":read-write")) ? active : undefined
}

/** It is painted, with some size, and has not been put off the screen or clipped away. */
export function isShown({ window }: PageScope, element: Element): boolean {
  if (!Element.prototype.checkVisibility.call(element, { opacityProperty: true, visibilityProperty: true }))
    return false
  const { width, height, right, bottom, left, top } = boxOf(element)
  if (width <= 1 || height <= 1) return false
  const { position, clip, clipPath } = window.getComputedStyle(element)
  if (/^rect\([01]px, [01]px, [01]px, [01]px\)$/.test(clip) || /^inset\((50|100)%\)$/.test(clipPath)) return false
  if (position === "fixed") return right > 0 && bottom > 0 && left < window.innerWidth && top < window.innerHeight
  return position !== "absolute" || (right + Math.abs(window.scrollX) > 0 && bottom + window.scrollY > 0)
}

export const idsIn = (element: Element, name: string): Array<Element> =>
  (attribute(element, name)?.match(/\S+/g) ?? []).flatMap((id) => rootOf(element).getElementById(id) ?? [])

const LONGEST_LABEL = 80

export function labelOf(element: Element): string {
  const { labels, innerText } = element as Partial<HTMLInputElement>
  const texts = [
    idsIn(element, "aria-labelledby")[0]?.textContent,
    attribute(element, "aria-label"),
    labels?.[0]?.textContent,
    matches(element, `select, ${TEXT_FIELD}`) ? undefined : innerText,
    matches(element, "[type=button], [type=submit], [type=reset]") ? attribute(element, "value") : undefined,
    ...["alt", "title", "placeholder"].map((name) => attribute(element, name)),
    Element.prototype.querySelector.call(element, "img[alt]")?.getAttribute("alt"),
  ]
  const text = texts.find((each) => typeof each === "string" && each.trim()) ?? ""
  // Whole words only, since a secret that is cut in two would not be recognised.
  const line = collapsed(text)
  return line.length > LONGEST_LABEL ? `${line.slice(0, LONGEST_LABEL).replace(/\S*$/, "")}…` : line
}

/** The tag, role and classes, with numbers made alike. */
export const kindOf = (element: Element): string => kindWith(element, attribute(element, "class"))

export const kindWith = (element: Element, classes: string | null): string =>
  [read(element, "localName"), attribute(element, "type"), attribute(element, "role"), classes]
    .join("|")
    .replace(/\d+/g, "0")

/** What tells whether a control is safe to activate. */
export interface Control {
  readonly label: string
  /** The classes of its icons, where it has no words. */
  readonly marks: string
  /** It is a link to another page, or sends a form. */
  readonly leaves: boolean
  readonly isField: boolean
}

export function controlOf(element: Element): Control {
  const { form, type } = element as Partial<HTMLInputElement>
  const label = labelOf(element)
  const icons = [element, ...Element.prototype.querySelectorAll.call(element, "[class]")].slice(0, 5)
  const href = matches(element, "a[href], area[href]") ? (attribute(element, "href") ?? "").trim() : "#"
  const submits =
    Boolean(form) && (type === "submit" || type === "image") && attribute(form as Element, "method") !== "dialog"
  return {
    label,
    marks: /\p{L}{2}/u.test(label) ? "" : icons.map((each) => attribute(each, "class") ?? "").join(" "),
    leaves: submits || !/^(#(?![!/].)|javascript:)/i.test(href),
    isField: matches(element, `select, ${TEXT_FIELD}, [type=file], [type=color]`),
  }
}
