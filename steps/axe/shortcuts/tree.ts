import axe from "axe-core"
import { utils, type VirtualNode } from "./internals.ts"

const state = axe as unknown as { _tree: [VirtualNode] }

export const rootOf = (): VirtualNode => state._tree[0]

/**
 * As `axe.setup`, but without the index from which axe writes selectors: it would build that twice for each scan, and
 * the engine writes its own. axe indexes a `slice` of its tree, and slices it for nothing else.
 */
export function setUp(document: Document): VirtualNode {
  axe.setup(document.createElement("div"))
  state._tree = Object.assign(utils.getFlattenedTree(document.documentElement), { slice: () => [] })
  return rootOf()
}
