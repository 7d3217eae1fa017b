import { ancestryOf, matches, queryAll } from "../../../../schemas/dom.ts"
import type { ElementRef, PageScope } from "../../../../schemas/frame.ts"
import { recording } from "../../page/recording.ts"
import { isInert } from "../../page/scene.ts"

// https://www.w3.org/WAI/standards-guidelines/act/rules/6cfa84/proposed/#applicability

const HIDDEN = "[aria-hidden=true i]"

export interface HiddenPart {
  /** The outermost element with `aria-hidden`. */
  readonly element: ElementRef
  /** What its markup puts in the tab order, less what is inert. */
  readonly stops: ReadonlyArray<ElementRef>
}

const hiderOf = (stop: Element): Element | undefined => ancestryOf(stop).findLast((outer) => matches(outer, HIDDEN))

export function hiddenParts(scope: PageScope): Array<HiddenPart> {
  const { scene } = recording(scope)
  if (!queryAll(scope.document, HIDDEN).some((each) => scene.reachable.has(each))) return []
  return [...Map.groupBy(scene.candidates, hiderOf)].flatMap(([hider, stops]) =>
    hider ? { element: scope.ref(hider), stops: stops.filter((stop) => !isInert(scene, stop)).map(scope.ref) } : [],
  )
}

export const isAriaHidden = (scope: PageScope, stop: ElementRef): boolean => hiderOf(scope.element(stop)) !== undefined
