import { attribute, queryAll } from "../../../../schemas/dom.ts"
import type { ElementRef, PageScope } from "../../../../schemas/frame.ts"
import { around, DIALOG, idsIn, isInOrder } from "../../page/stops.ts"

// Stops that focus goes round: https://www.w3.org/WAI/standards-guidelines/act/rules/80af7b/proposed/#applicability

/** All the text that could tell of a way out: what the document shows, and what is said of the stops. */
export function helpFor(scope: PageScope, stops: ReadonlyArray<ElementRef>): string {
  const told = stops
    .map(scope.element)
    .flatMap((stop) => [
      ...["aria-label", "aria-description", "aria-keyshortcuts", "title", "placeholder"].map((name) =>
        attribute(stop, name),
      ),
      ...idsIn(stop, "aria-describedby").map(({ textContent }) => textContent),
    ])
  const inShadows = queryAll<HTMLElement>(scope.document, ":host > *").map(({ innerText }) => innerText)
  return [...told, scope.document.body?.innerText, ...inShadows].join("\n")
}

/** The dialog that holds a stop, or else the stop. */
export const trapAround = (scope: PageScope, stop: ElementRef): ElementRef =>
  scope.ref(around(scope.element(stop), DIALOG) ?? scope.element(stop))

export const isStillStop = (scope: PageScope, stop: ElementRef): boolean => isInOrder(scope.element(stop))
