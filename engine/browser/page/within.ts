import { hostOf, rootOf } from "../../../schemas/dom.ts"

function isInside(element: Element, selector: string): boolean {
  try {
    return Element.prototype.closest.call(element, selector) !== null
  } catch {
    // Its waiver is reported as matching nothing.
    return false
  }
}

/** For the document and each shadow tree around an element, outermost first: the selectors that match around it. */
export function matchesAround(element: Element, selectors: ReadonlyArray<string>): Array<Array<string>> {
  const host = hostOf(rootOf(element))
  return [...(host ? matchesAround(host, selectors) : []), selectors.filter((each) => isInside(element, each))]
}
