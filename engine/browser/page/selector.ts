import { isGenerated } from "../../defects/names.ts"
import { attribute, hostOf, read, rootOf } from "../../../schemas/dom.ts"

export const INTO = " >>> "

/**
 * Makes selectors that match one element alone, by construction: each step is unique among its siblings, up to an
 * ancestor that is unique in its tree. One maker serves one moment of a page, and takes linear time for all elements.
 */
export function selectorMaker(): (element: Element) => string {
  const selectors = new Map<Element, string>()
  const steps = new Map<Element, string>()
  const counts = new Map<Node, Map<string, number>>()

  function isUnique(root: Document | ShadowRoot, selector: string): boolean {
    const known = counts.get(root) ?? new Map<string, number>()
    counts.set(root, known)
    if (!known.has(selector)) known.set(selector, root.querySelectorAll(selector).length)
    return known.get(selector) === 1
  }

  function typeOf(element: Element): string {
    const name = read(element, "localName")
    // A type selector cannot match a name such as `o:p` reliably, nor one in upper case in HTML.
    return /^[a-z][a-z\d-]*$/.test(name) ? name : "*"
  }

  function ownNames(element: Element): Array<string> {
    const id = attribute(element, "id")
    const className = [...read(element, "classList")].find((name) => !isGenerated(name))
    const type = typeOf(element)
    return [
      ...(id && !isGenerated(id) ? [`#${CSS.escape(id)}`] : []),
      className === undefined ? type : `${type}.${CSS.escape(className)}`,
    ]
  }

  function stepOf(element: Element): string {
    if (!steps.has(element)) {
      const parent = read(element, "parentElement")
      const siblings = [...(parent ? read(parent, "children") : rootOf(element).children)]
      const sameType = Map.groupBy(siblings, typeOf)
      siblings.forEach((sibling, index) => {
        const type = typeOf(sibling)
        const isAlone = type !== "*" && sameType.get(type)?.length === 1
        steps.set(sibling, `${ownNames(sibling).at(-1)}${isAlone ? "" : `:nth-child(${index + 1})`}`)
      })
    }
    return steps.get(element) ?? "*"
  }

  function withinTree(element: Element): string {
    const known = selectors.get(element)
    if (known !== undefined) return known
    const root = rootOf(element)
    const parent = read(element, "parentElement")
    const top = (): string => (hostOf(root) ? `:host > ${stepOf(element)}` : ":root")
    const selector =
      ownNames(element).find((name) => isUnique(root, name)) ??
      (parent ? `${withinTree(parent)} > ${stepOf(element)}` : top())
    selectors.set(element, selector)
    return selector
  }

  return function selectorOf(element: Element): string {
    const host = hostOf(rootOf(element))
    return (host ? selectorOf(host) + INTO : "") + withinTree(element)
  }
}
