import axe from "axe-core"

// The parts of axe's API for custom rules that its types leave out.

export interface VirtualNode {
  readonly actualNode: Element
  readonly parent: VirtualNode | null | undefined
  readonly children: ReadonlyArray<VirtualNode>
  readonly props: { readonly nodeName: string; readonly nodeType: number; readonly nodeValue: string | null }
  readonly attrNames: ReadonlyArray<string>
  readonly boundingClientRect: DOMRect
  readonly isFocusable: boolean
  /** On the root: whether the tree holds any. */
  readonly _hasShadowRoot?: boolean
  attr(name: string): string | null
  getComputedStylePropertyValue(property: string): string
}

export type Matches = (element: Element, node: VirtualNode) => boolean

export interface Color {
  parseString(text: string): Color
}

export interface CheckHelper {
  data(data: unknown): void
  relatedNodes(nodes: unknown): void
}

interface Check {
  readonly options: unknown
  evaluate: (this: CheckHelper, element: Element, options: unknown, node: VirtualNode) => boolean | undefined
}

export const {
  commons,
  utils,
  _audit: audit,
  _cache: cache,
} = axe as unknown as {
  commons: {
    color: { Color: new () => Color; getContrast(background: Color, foreground: Color): number }
    text: { visibleVirtual(node: VirtualNode, forScreenReaders: boolean, isShallow: boolean): string }
    dom: {
      isVisibleOnScreen(node: VirtualNode): boolean
      isVisibleToScreenReaders(node: VirtualNode): boolean
      /** Below zero if `a` is painted over `b`. */
      visuallySort(a: VirtualNode, b: VirtualNode): number
      getTextElementStack(element: Element): Array<Array<Element>>
    }
  }
  utils: {
    getRule(id: string): { readonly matches: Matches; readonly excludeHidden: boolean }
    getFlattenedTree(root: Element): [VirtualNode]
    getNodeFromTree(element: Element): VirtualNode
    querySelectorAll(tree: unknown, selector: string): Array<VirtualNode>
    getScroll(element: Element): object | undefined
  }
  _audit: { checks: Record<string, Check> }
  _cache: { get<A>(key: string, create: () => A): A }
}
