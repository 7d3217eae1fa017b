import { audit, type CheckHelper, type VirtualNode } from "./internals.ts"

// Where all that decides a check's answer is known, axe is asked once, and its answer stands for every like case.

interface Precedent {
  readonly result: boolean | undefined
  readonly data: unknown
}

export class Precedents {
  readonly #known = new Map<string, Precedent>()
  readonly #caseOf: (node: VirtualNode) => string | undefined

  /** `caseOf` gives all that decides the check on an element, or undefined where that is not known. */
  constructor(id: string, caseOf: (node: VirtualNode) => string | undefined) {
    this.#caseOf = caseOf
    const known = this.#known
    const check = audit.checks[id]!
    const { evaluate } = check
    check.evaluate = function (this: CheckHelper, element, options, node) {
      const key = caseOf(node)
      if (key === undefined) return evaluate.call(this, element, options, node)
      let precedent = known.get(key)
      if (!precedent) {
        let data: unknown = null
        const result = evaluate.call({ data: (given) => (data = given), relatedNodes() {} }, element, options, node)
        known.set(key, (precedent = { result, data }))
      }
      this.data(structuredClone(precedent.data))
      return precedent.result
    }
  }

  /** Of the elements that the check is about to judge in turn, those that axe itself will be asked about. */
  novel(nodes: ReadonlyArray<VirtualNode>): Array<VirtualNode> {
    const coming = new Set<string>()
    return nodes.filter((node) => {
      const key = this.#caseOf(node)
      return key === undefined || (!this.#known.has(key) && !coming.has(key) && coming.add(key))
    })
  }

  /** Which elements axe is asked about can change its reasons for others, so no page may depend on the one before. */
  forget(): void {
    this.#known.clear()
  }
}
