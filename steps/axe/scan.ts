import axe from "axe-core"
import type { ElementRef, PageScope } from "../../schemas/frame.ts"
import { markActRules, type ActRules } from "./act.ts"
import { unshadowForms } from "./forms.ts"
import { commons, utils, type VirtualNode } from "./shortcuts/internals.ts"
import { allowForOverlays } from "./overlays.ts"
import { withShortcuts } from "./shortcuts/index.ts"
import { setUp } from "./shortcuts/tree.ts"

// Runs in the page. Each frame is scanned alone and the parts are judged together in the top one, as
// https://github.com/dequelabs/axe-core/blob/develop/doc/run-partial.md describes.

export interface FrameScan {
  /** Absent for the top frame, whose part stays in the page. */
  readonly part?: axe.PartialResult
  /** In the order in which `conclude` expects their parts. */
  readonly frames: ReadonlyArray<ChildFrame>
}

export interface ChildFrame {
  readonly owner: ElementRef
  readonly address: string
  readonly context: axe.FrameContextObject
  /** It is an `object` or an `embed`, which may as well hold a picture, or nothing. */
  readonly isEmbedded?: boolean
}

export interface CheckOutcome {
  readonly id: string
  readonly message: string
  readonly data: unknown
}

export interface NodeOutcome {
  readonly rule: string
  readonly isDecided: boolean
  readonly impact: axe.ImpactValue | undefined
  readonly element: ElementRef
  /** The ACT rules that it fails, where that depends on the finding. */
  readonly act?: ReadonlyArray<string>
  /** Mending one of these is enough. */
  readonly any: ReadonlyArray<CheckOutcome>
  /** Each of these must be mended. */
  readonly all: ReadonlyArray<CheckOutcome>
}

interface Spec extends axe.SerialDqElement {
  readonly ref: ElementRef
  readonly act?: ActRules
}

interface RawNode {
  readonly node: Spec
  readonly impact?: axe.ImpactValue
  readonly any: Array<CheckOutcome>
  readonly all: Array<CheckOutcome>
  readonly none: Array<CheckOutcome>
}

type RawRule = { readonly id: string } & Record<"violations" | "incomplete" | "passes", Array<RawNode> | undefined>

/** The rules that compare elements by their place in the tree, once all frames are in. */
const BY_ANCESTRY = new Set(["heading-order", "frame-tested", "region"])

let current: PageScope | undefined
let topPart: axe.PartialResult | undefined

// The engine describes the elements that fail, so axe need not write markup and selectors for all that pass.
axe.configure({ noHtml: true })
axe.utils.nodeSerializer.update({
  toSpec: (node) => {
    const spec = {
      ref: current?.ref(node.element),
      nodeIndexes: node.nodeIndexes,
      selector: [""],
      xpath: [],
      source: "",
    }
    return Object.defineProperty({ ...spec, ancestry: [] }, "node", { value: node })
  },
} as Partial<axe.CustomNodeSerializer> as axe.CustomNodeSerializer)
// axe maps this over a check's related nodes, takes the index for options, and so writes a selector for each after all.
const serializer = axe.utils.nodeSerializer as unknown as { dqElmToSpec: (node: unknown) => unknown }
const { dqElmToSpec } = serializer
serializer.dqElmToSpec = (node) => dqElmToSpec(node)
axe.addReporter("curbcut", (rules, _, resolve) => resolve(rules))

function addAncestry(spec: axe.SerialDqElement): void {
  spec.ancestry = (spec as unknown as { node: axe.DqElement }).node.ancestry
}

/** axe's way in for `ElementInternals`, which an isolated world cannot read from the element. */
function shareInternals({ internals, document }: PageScope): void {
  const get = (element: Element): object | undefined => {
    const properties = internals(element)
    if (!properties?.["formAssociated"]) return properties
    const labels = [...(element.getRootNode() as typeof document).querySelectorAll("label")]
    return { ...properties, labels: labels.filter((label) => label.control === element) }
  }
  Object.assign(globalThis, { _elementInternals: { get } })
}

/** axe enters only `iframe` and `frame`. */
const embeddersIn = (tree: VirtualNode): Array<HTMLObjectElement | HTMLEmbedElement> =>
  utils
    .querySelectorAll(tree, "object[data], embed[src]")
    .filter((node) => commons.dom.isVisibleToScreenReaders(node))
    .map(({ actualNode }) => actualNode as HTMLObjectElement | HTMLEmbedElement)

function embeddedIn(scope: PageScope, owner: HTMLObjectElement | HTMLEmbedElement): ChildFrame {
  const { width, height } = owner.getBoundingClientRect()
  const context = { include: [], exclude: [], initiator: false, focusable: true, page: true, size: { width, height } }
  return { owner: scope.ref(owner), address: "data" in owner ? owner.data : owner.src, context, isEmbedded: true }
}

interface ScanOrder {
  readonly options: axe.RunOptions
  readonly context?: axe.FrameContextObject
  readonly isState: boolean
  /** Scan these, in place of the whole document. */
  readonly only?: ReadonlyArray<ElementRef>
}

export async function scan(scope: PageScope, { options, context, isState, only }: ScanOrder): Promise<FrameScan> {
  current = scope
  shareInternals(scope)
  const restoreForms = unshadowForms(scope.document)
  try {
    const tree = setUp(scope.document)
    const hasFrames = utils.querySelectorAll(tree, "iframe, frame").length > 0
    const spec = context ?? { include: only?.map(scope.element) ?? [], exclude: [] }
    const frames: Array<ChildFrame> = (hasFrames ? axe.utils.getFrameContexts(spec, options) : []).map(
      ({ frameSelector, frameContext }) => {
        const owner = axe.utils.shadowSelect(frameSelector) as HTMLIFrameElement
        return { owner: scope.ref(owner), address: owner.src || "about:srcdoc", context: frameContext }
      },
    )
    const embedders = only ? [] : embeddersIn(tree)
    if (hasFrames) {
      // Listing the frames has built a second tree, and rules that compare elements would mix up the two.
      axe.teardown()
      setUp(scope.document)
    }
    frames.push(...embedders.map((owner) => embeddedIn(scope, owner)))
    const embedderSpecs = embedders.map((owner) => axe.utils.nodeSerializer.toSpec(owner))
    const run = (): Promise<axe.PartialResult> => axe.runPartial(spec, options)
    // The shortcuts let a page's first text of a kind stand for the rest, and that may not be among `only`.
    const part = await (only ? run() : withShortcuts(scope.document, options, run))
    part.frames.push(...embedderSpecs)
    part.frames.forEach(addAncestry)
    for (const rule of part.results)
      if (BY_ANCESTRY.has(rule.id)) rule.nodes.forEach(({ node }) => addAncestry(node as axe.SerialDqElement))
    markActRules(part)
    if (isState) await allowForOverlays(scope, part)
    if (context) return { part, frames }
    topPart = part
    return { frames }
  } finally {
    axe.teardown()
    restoreForms()
    current = undefined
  }
}

const brief = ({ id, message, data }: CheckOutcome): CheckOutcome => ({ id, message, data })

/** `parts` are those of the frames, depth first, with null for a frame that could not be scanned. */
export async function conclude(
  _: PageScope,
  { options, parts }: { options: axe.RunOptions; parts: ReadonlyArray<axe.PartialResult | null> },
): Promise<{ version: string; nodes: Array<NodeOutcome>; applied: Array<string> }> {
  const all = [topPart ?? null, ...parts]
  topPart = undefined
  const rules = (await axe.finishRun(all, { ...options, reporter: "curbcut" })) as unknown as Array<RawRule>
  const nodes = rules.flatMap((rule) =>
    (["violations", "incomplete"] as const).flatMap((group) =>
      (rule[group] ?? []).map(({ node, impact, any, all: every, none }) => ({
        rule: rule.id,
        isDecided: group === "violations",
        impact,
        element: node.ref,
        act: node.act?.[rule.id],
        any: any.map(brief),
        all: [...every, ...none].map(brief),
      })),
    ),
  )
  const applied = rules.filter((rule) => [rule.violations, rule.incomplete, rule.passes].some((each) => each?.length))
  return { version: axe.version, nodes, applied: applied.map(({ id }) => id) }
}
