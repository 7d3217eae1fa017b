import type { Area } from "../../../../schemas/area.ts"
import { ancestryOf, attribute, matches, queryAll, read, rootOf, rootsOf } from "../../../../schemas/dom.ts"
import { coveringDialogsIn } from "../../../../schemas/modal.ts"
import { remembered } from "../../../../schemas/remembered.ts"
import { nativeModalIn } from "../../../../schemas/scene/exposure.ts"
import { blockOf, closest, fontSizeOf, isInIconFont, isInside, type Layout, type Placed } from "../../page/layout.ts"

// https://www.w3.org/WAI/standards-guidelines/act/rules/afw4f7/

const DISABLED = ":disabled, [aria-disabled=true i]"
const WIDGET = "button, a[href], summary, [role]"
const CODE = "code, pre, kbd, samp, math"
/** Decoration, a logo, or a control that is switched off by its styles alone. */
const MAY_BE_EXEMPT =
  "[aria-hidden=true i], [role=img], [inert], :is([class*=logo i], .disabled, [class*='-disabled']):not(body, html)"
export const WORDS = /[\p{L}\p{N}]/u

/** The elements that name a disabled control. */
const labelsOfDisabled = remembered(({ scope }: Layout): Set<Element> => {
  const fields = "[aria-disabled=true i] :is(input, select, textarea, button, [aria-labelledby])"
  const labels = queryAll<HTMLInputElement>(scope.document, `${DISABLED}, ${fields}`).flatMap((control) => [
    ...(control.labels ?? []),
    ...(control.ariaLabelledByElements ?? []),
  ])
  return new Set(labels)
})

export function isInactive(layout: Layout, holder: Placed): boolean {
  const labels = labelsOfDisabled(layout)
  return closest(holder, ({ element }) => labels.has(element) || matches(element, DISABLED)) !== undefined
}

const modalOf = remembered(
  ({ scope }: Layout): Element | undefined =>
    nativeModalIn(scope, rootsOf(scope.document)) ?? coveringDialogsIn(scope).at(-1),
)

function isOnTop({ element }: Placed, { left, top, right, bottom }: Area): boolean {
  const hit = rootOf(element).elementFromPoint((left + right) / 2, (top + bottom) / 2)
  return hit !== null && ancestryOf(hit).includes(element)
}

/** Nobody is meant to read it until the modal closes. `areas` are where it is drawn. */
export function isBehindModal(layout: Layout, holder: Placed, areas: ReadonlyArray<Area>): boolean {
  const modal = modalOf(layout)
  if (!modal || closest(holder, ({ element }) => element === modal)) return false
  // A scripted dialog's menus are often put at the end of the body, above its backdrop.
  return matches(modal, ":modal") || !areas.some((area) => isOnTop(holder, area))
}

/** 18 point, or 14 point and bold: https://www.w3.org/TR/WCAG22/#dfn-large-scale */
export const isLarge = (holder: Placed): boolean =>
  fontSizeOf(holder) >= (Number(holder.style.fontWeight) >= 700 ? 18.66 : 24)

/**
 * `words` are held to the rule. `ornament` says nothing in a human language, and is not. Of `unclear` text, such as an
 * operator in code or what is hidden from assistive technology, a person must say which it is.
 */
export type Meaning = "words" | "unclear" | "ornament"

/** A letter that stands for a picture, as an X does on a button named "Close". */
function isLetterIcon(holder: Placed, text: string): boolean {
  if (!/^\p{L}$/u.test(text)) return false
  const control = closest(holder, ({ element }) => matches(element, WIDGET))?.element
  const name = control && attribute(control, "aria-label")
  if (!control || !name || read(control, "textContent")?.trim() !== text) return false
  return !name
    .toLowerCase()
    .split(/\P{L}+/u)
    .includes(text.toLowerCase())
}

export function meaningOf(holder: Placed, text: string): Meaning {
  if (isLetterIcon(holder, text)) return "ornament"
  if (!WORDS.test(text)) {
    const standsAlone = !WORDS.test(read(blockOf(holder).element, "textContent") ?? "")
    const isRow = text.length > 3 && standsAlone && !isInside(holder, `${CODE}, ${WIDGET}`)
    return isRow ? "ornament" : "unclear"
  }
  return isInIconFont(holder) || isInside(holder, MAY_BE_EXEMPT) ? "unclear" : "words"
}
