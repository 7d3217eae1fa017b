import axe from "axe-core"
import type { VirtualNode } from "./internals.ts"

// Two things that axe asks of every element, with the same answers for less.

interface Remembering extends VirtualNode {
  knownNames?: Array<string>
  knownStyle?: CSSStyleDeclaration
  knownValues?: Map<string, string>
}

/** The element's computed style. Each `getComputedStyle` makes a new object. */
export const styleOf = (node: Remembering): CSSStyleDeclaration =>
  (node.knownStyle ??= getComputedStyle(node.actualNode))

export function lightenNodes(): void {
  Object.defineProperties((axe as unknown as { VirtualNode: { prototype: object } }).VirtualNode.prototype, {
    attrNames: {
      // axe goes through `attributes`, for which the browser makes a node of each.
      get(this: Remembering): Array<string> {
        return (this.knownNames ??= Element.prototype.getAttributeNames.call(this.actualNode))
      },
    },
    getComputedStylePropertyValue: {
      // axe joins a key for each read.
      value(this: Remembering, property: string): string {
        const known = (this.knownValues ??= new Map<string, string>())
        let value = known.get(property)
        if (value === undefined) known.set(property, (value = styleOf(this).getPropertyValue(property)))
        return value
      },
    },
  })
}
