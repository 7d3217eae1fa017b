import type { ElementNames } from "../../defects/component.ts"
import { attribute, parentOf, read } from "../../../schemas/dom.ts"

export function namesOf(element: Element): ElementNames {
  return {
    tag: read(element, "localName"),
    id: attribute(element, "id"),
    classes: [...read(element, "classList")],
    role: attribute(element, "role"),
    name: attribute(element, "name"),
  }
}

/** Gives the names of an element and then of its ancestors. One maker serves one moment of a page. */
export function lineageMaker(): (element: Element | undefined) => Array<ElementNames> {
  const lineages = new Map<Element, Array<ElementNames>>()
  return function lineageOf(element: Element | undefined): Array<ElementNames> {
    if (!element) return []
    const lineage = lineages.get(element) ?? [namesOf(element), ...lineageOf(parentOf(element))]
    lineages.set(element, lineage)
    return lineage
  }
}
