import axe from "axe-core"
import { linkCaseOf, textCaseOf } from "./contrast.ts"
import { bearingOn, narrowGrid } from "./grid.ts"
import { commons, utils, type Matches, type VirtualNode } from "./internals.ts"
import { Layout } from "./layout.ts"
import { lightenNodes } from "./nodes.ts"
import { Precedents } from "./precedents.ts"
import { SHORTCUTS, type Shortcut } from "./rules.ts"
import { isText } from "./stack.ts"
import { rootOf } from "./tree.ts"
import { holdViewport } from "./viewport.ts"

// Ways to spare axe work that cannot lead to a finding. They narrow its rules through its own configuration, and
// test/steps/axe-differential.test.ts holds them to stock axe's findings.

/** What is known in the course of one scan. */
interface Scan {
  layout?: Layout
  /** By rule: whether axe is to judge an element. */
  readonly verdicts: Map<string, Map<VirtualNode, boolean>>
  readonly witnesses: Map<string, number>
}

let scan: Scan | undefined

const layoutOf = (): Layout => ((scan as Scan).layout ??= new Layout(rootOf()))

const PRECEDENTS = {
  texts: new Precedents("color-contrast", (node) => scan && textCaseOf(node, layoutOf())),
  links: new Precedents("link-in-text-block", (node) => scan && linkCaseOf(node, layoutOf())),
}

/** axe itself judges this many of a rule's elements in any case, so that the results show that the rule applied. */
const WITNESSES = 1

/** A rule's own test of what it applies to, with that of being hidden: axe would put that to every element first. */
function matcherOf(id: string): Matches {
  const rule = utils.getRule(id)
  const { excludeHidden } = rule
  const matches = rule.matches.bind(rule)
  return (element, node) => (!excludeHidden || commons.dom.isVisibleToScreenReaders(node)) && matches(element, node)
}

function narrowed(id: string, { cannotApply, passes, onSpared, beforeTest }: Shortcut): Matches {
  const matches = matcherOf(id)
  const isProven = (node: VirtualNode): boolean => {
    try {
      return passes?.(node, layoutOf) ?? false
    } catch {
      // Whatever went wrong, axe will meet it too, and report it as its own.
      return false
    }
  }
  const decide = (node: VirtualNode, counts: Scan["witnesses"]): boolean => {
    const witnesses = counts.get(id) ?? 0
    const test = (): boolean => matches(node.actualNode, node)
    if (witnesses >= WITNESSES && isProven(node)) {
      onSpared?.(node, test)
      return false
    }
    beforeTest?.(node)
    const applies = test()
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

lightenNodes()
axe.configure({
  rules: Object.entries(SHORTCUTS).map(([id, shortcut]) => ({
    id,
    excludeHidden: false,
    matches: narrowed(id, shortcut) as never,
  })),
})

/** The elements that axe's grid needs. Undefined means all: an open dialog makes every rule ask the grid. */
function gridNeeds(rules: ReadonlyArray<string>): Set<Node> | undefined {
  if (rules.includes("color-contrast-enhanced") || utils.querySelectorAll(rootOf(), "dialog[open]").length > 0)
    return undefined
  const judgedBy = (id: keyof typeof SHORTCUTS, selector: string): Array<VirtualNode> => {
    const rule = utils.getRule(id)
    const nodes = rules.includes(id) ? utils.querySelectorAll(rootOf(), selector) : []
    return nodes.filter((node) => rule.matches(node.actualNode, node))
  }
  try {
    if (layoutOf().hasSlotBoxes) return undefined
    const askers = {
      texts: PRECEDENTS.texts.novel(judgedBy("color-contrast", "*")),
      links: PRECEDENTS.links.novel(judgedBy("link-in-text-block", "a[href], [role=link]")),
      targets: judgedBy("target-size", "*"),
    }
    return bearingOn(layoutOf(), askers)
  } catch {
    return undefined
  }
}

/** The browser lays such text out only when asked, so what axe finds depends on all that has been measured before. */
const hasSkippedText = (node: VirtualNode): boolean =>
  node.children.some(isText) && node.getComputedStylePropertyValue("content-visibility") === "hidden"

/** Takes the shortcuts during one run of axe on a whole document. Any other run is stock axe's. */
export async function withShortcuts<A>(
  document: Document,
  { runOnly }: axe.RunOptions,
  run: () => Promise<A>,
): Promise<A> {
  if (utils.querySelectorAll(rootOf(), "*").some(hasSkippedText)) return run()
  const { values: rules } = runOnly as axe.RunOnly
  let needs: { nodes: Set<Node> | undefined } | undefined
  const restoreGrid = narrowGrid(document, () => (needs ??= { nodes: gridNeeds(rules) }).nodes)
  const releaseViewport = holdViewport(document)
  scan = { verdicts: new Map(), witnesses: new Map() }
  try {
    return await run()
  } finally {
    restoreGrid()
    releaseViewport()
    scan = undefined
    for (const each of Object.values(PRECEDENTS)) each.forget()
  }
}
