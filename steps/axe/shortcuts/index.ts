import axe from "axe-core"
import { hasAmpleContrast, hasNoText } from "./contrast.ts"
import { bearingOn, narrowGrid } from "./grid.ts"
import { audit, utils, type Matches, type VirtualNode } from "./internals.ts"
import { Layout } from "./layout.ts"

// Ways to spare axe work that cannot lead to a finding. They narrow its rules through its own configuration, and
// test/steps/axe-differential.test.ts holds them to stock axe's findings.

interface Shortcut {
  /** True only where the rule's own test of what it applies to would say no, at more cost. */
  readonly cannotApply?: (node: VirtualNode) => boolean
  /** True only where the rule would pass the element, or not apply to it. */
  readonly passes?: (node: VirtualNode) => boolean
}

/** What is known in the course of one scan. */
interface Scan {
  layout?: Layout
  /** By rule: whether axe is to judge an element. */
  readonly verdicts: Map<string, Map<VirtualNode, boolean>>
  readonly witnesses: Map<string, number>
}

let scan: Scan | undefined

const layoutOf = (): Layout => ((scan as Scan).layout ??= new Layout(rootOf()))
const rootOf = (): VirtualNode => (axe as unknown as { _tree: [VirtualNode] })._tree[0]

const FRAMES = new Set(["iframe", "frame"])
const SILENT = { data: (): void => {}, relatedNodes: (): void => {} }

/** One of axe's own checks, without the bookkeeping that it does for each element. */
function passesCheck(id: string, node: VirtualNode): boolean {
  const check = audit.checks[id]
  return check?.evaluate.call(SILENT, node.actualNode, check.options, node) === true
}

/** A custom element may have a name through `ElementInternals`. */
const mayHaveAriaName = ({ props, attrNames }: VirtualNode): boolean =>
  props.nodeName.includes("-") || attrNames.some((name) => name.startsWith("aria-label"))

const SHORTCUTS = {
  "color-contrast": { cannotApply: hasNoText, passes: (node) => hasAmpleContrast(node, layoutOf()) },
  "label-content-name-mismatch": { cannotApply: (node) => !mayHaveAriaName(node) },
  // Either of the rule's checks is enough, and this one needs no colours.
  "link-in-text-block": { passes: (node) => passesCheck("link-in-text-block-style", node) },
  // What a frame's content gets depends on what its frame got.
  region: { passes: (node) => !FRAMES.has(node.props.nodeName) && passesCheck("region", node) },
  "target-size": {},
} satisfies Record<string, Shortcut>

/** axe itself judges this many of a rule's elements in any case, so that the results show that the rule applied. */
const WITNESSES = 1

function narrowed(id: string, { cannotApply, passes }: Shortcut): Matches {
  const rule = utils.getRule(id)
  const matches = rule.matches.bind(rule)
  const isProven = (node: VirtualNode): boolean => {
    try {
      return passes?.(node) ?? false
    } catch {
      // Whatever went wrong, axe will meet it too, and report it as its own.
      return false
    }
  }
  const decide = (node: VirtualNode, counts: Scan["witnesses"]): boolean => {
    const witnesses = counts.get(id) ?? 0
    if (witnesses >= WITNESSES && isProven(node)) return false
    const applies = matches(node.actualNode, node)
    counts.set(id, witnesses + Number(applies))
    return applies
  }
  return (element, node) => {
    if (!scan) return matches(element, node)
    if (cannotApply?.(node)) return false
    const known = scan.verdicts.get(id) ?? new Map<VirtualNode, boolean>()
    const verdict = known.get(node) ?? decide(node, scan.witnesses)
    scan.verdicts.set(id, known.set(node, verdict))
    return verdict
  }
}

axe.configure({
  rules: Object.entries(SHORTCUTS).map(([id, shortcut]) => ({ id, matches: narrowed(id, shortcut) as never })),
})

/** The elements that axe's grid needs. Undefined means all: an open dialog makes every rule ask the grid. */
function gridNeeds(rules: ReadonlyArray<string>): Set<Node> | undefined {
  if (rules.includes("color-contrast-enhanced") || utils.querySelectorAll(rootOf(), "dialog[open]").length > 0)
    return undefined
  const judgedBy = (id: keyof typeof SHORTCUTS, selector: string): Array<VirtualNode> =>
    rules.includes(id)
      ? utils.querySelectorAll(rootOf(), selector).filter((node) => utils.getRule(id).matches(node.actualNode, node))
      : []
  try {
    const askers = {
      texts: judgedBy("color-contrast", "*"),
      links: judgedBy("link-in-text-block", "a[href], [role=link]"),
      targets: judgedBy("target-size", "*"),
    }
    return bearingOn(layoutOf(), askers)
  } catch {
    return undefined
  }
}

/** Takes the shortcuts during one run of axe on a document. Any other run is stock axe's. */
export async function withShortcuts<A>(
  document: Document,
  { runOnly }: axe.RunOptions,
  run: () => Promise<A>,
): Promise<A> {
  const { values: rules } = runOnly as axe.RunOnly
  let needs: { nodes: Set<Node> | undefined } | undefined
  const restoreGrid = narrowGrid(document, () => (needs ??= { nodes: gridNeeds(rules) }).nodes)
  scan = { verdicts: new Map(), witnesses: new Map() }
  try {
    return await run()
  } finally {
    restoreGrid()
    scan = undefined
  }
}
