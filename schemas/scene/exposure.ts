import {
  ancestryOf,
  attribute,
  boxOf,
  focusedIn,
  matches,
  queryRoots,
  renderedParentOf,
  rootOf,
  type Root,
} from "../dom.ts"
import type { PageScope } from "../frame.ts"

// Whether a reader can get to one element, and which dialog, if any, keeps it from the rest.

export const isTrue = (value: string | null | undefined): boolean => value?.trim().toLowerCase() === "true"

/** An `area` has no box of its own: it is a part of each image that uses its map. */
export function isOnImage(area: Element): boolean {
  const map = area.closest("map")
  if (!map || !area.hasAttribute("href")) return false
  const images = rootOf(area).querySelectorAll<HTMLImageElement>("img[usemap]")
  const usesMap = ({ useMap }: HTMLImageElement): boolean => useMap === `#${map.name}` || useMap === `#${map.id}`
  return [...images].some((image) => usesMap(image) && image.checkVisibility({ visibilityProperty: true }))
}

export function isRendered(scope: PageScope, element: Element): boolean {
  if (Element.prototype.checkVisibility.call(element, { visibilityProperty: true })) return true
  const parent = renderedParentOf(element)
  // Such an element has no box of its own, though its content has.
  return scope.window.getComputedStyle(element).display === "contents" && !!parent && isRendered(scope, parent)
}

/** `modal` is the dialog that makes all else inert, and is itself free of its ancestors' `inert`. */
export function isExposed(scope: PageScope, element: Element, modal?: Element): boolean {
  if (!isRendered(scope, element)) return false
  for (const each of ancestryOf(element)) {
    if (each === scope.document.body) break
    if (isTrue(attribute(each, "aria-hidden")) || attribute(each, "inert") !== null) return false
    if (each === modal) return true
  }
  return modal === undefined
}

const holdsFocus = ({ document }: PageScope, dialog: Element): boolean =>
  ancestryOf(focusedIn(document) ?? document.documentElement).includes(dialog)

function isOnScreen({ window }: PageScope, element: Element): boolean {
  const { top, right, bottom, left } = boxOf(element)
  const isInViewport = right > Math.max(left, 0) && bottom > Math.max(top, 0)
  const isOpaque = Element.prototype.checkVisibility.call(element, { opacityProperty: true })
  return isOpaque && isInViewport && left < window.innerWidth && top < window.innerHeight
}

/** The order of the top layer cannot be read, but only its topmost dialog can hold the focus. */
export function nativeModalIn(scope: PageScope, roots: ReadonlyArray<Root>): Element | undefined {
  const open = queryRoots(roots, "dialog:modal")
  return open.findLast((dialog) => holdsFocus(scope, dialog)) ?? open.at(-1)
}

/**
 * The dialog to which reading is confined: https://w3c.github.io/aria/#aria-modal
 * A drawer that waits off screen or transparent is not open, whatever its `aria-modal` says.
 */
export function modalIn(scope: PageScope, roots: ReadonlyArray<Root>): Element | undefined {
  const native = nativeModalIn(scope, roots)
  const declared = queryRoots(roots, "[aria-modal=true i]").filter(
    (each) => matches(each, "dialog, [role~=dialog], [role~=alertdialog]") && isExposed(scope, each, native),
  )
  const focused = declared.findLast((dialog) => holdsFocus(scope, dialog))
  return focused ?? declared.findLast((dialog) => isOnScreen(scope, dialog)) ?? native
}
