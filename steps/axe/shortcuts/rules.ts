import { hasAmpleContrast, hasNoText } from "./contrast.ts"
import { audit, type VirtualNode } from "./internals.ts"
import type { Layout } from "./layout.ts"
import { catchUp, putOffMeeting } from "./ligatures.ts"

// For each rule, the elements that axe need not look at.

export interface Shortcut {
  /** True only where the rule's own test of what it applies to would say no, at more cost. */
  readonly cannotApply?: (node: VirtualNode) => boolean
  /** True only where the rule would pass the element, or not apply to it. */
  readonly passes?: (node: VirtualNode, layout: () => Layout) => boolean
  /** For a rule whose own test remembers what it has met. `test` puts the element to that. */
  readonly onSpared?: (node: VirtualNode, test: () => boolean) => void
  readonly beforeTest?: (node: VirtualNode) => void
}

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

const HAS_ARIA: Shortcut = { cannotApply: ({ attrNames }) => !attrNames.some((name) => name.startsWith("aria-")) }

/** No role of theirs is a widget's, unless they are given one. */
const PROSE = new Set("span div p li ul ol dl dt dd code pre em strong b i tt h1 h2 h3 h4 h5 h6 br section".split(" "))
const mayBeWidget = ({ props, attrNames }: VirtualNode): boolean =>
  !PROSE.has(props.nodeName) || attrNames.includes("role") || attrNames.includes("contenteditable")

const isNamedByOwnText = ({ attrNames, children }: VirtualNode): boolean =>
  !attrNames.some((name) => name === "role" || name.startsWith("aria-")) &&
  children.some(({ props }) => props.nodeType === 3 && /\w/.test(props.nodeValue ?? ""))

export const SHORTCUTS = {
  "aria-allowed-attr": HAS_ARIA,
  "aria-conditional-attr": HAS_ARIA,
  "aria-prohibited-attr": HAS_ARIA,
  "aria-valid-attr": HAS_ARIA,
  "aria-valid-attr-value": HAS_ARIA,
  "autocomplete-valid": { cannotApply: ({ attrNames }) => !attrNames.includes("autocomplete") },
  "scrollable-region-focusable": {
    cannotApply: (node) => node.getComputedStylePropertyValue("overflow") === "visible",
  },
  "link-name": { passes: isNamedByOwnText },
  "nested-interactive": { cannotApply: (node) => !mayBeWidget(node) },
  "color-contrast": {
    cannotApply: hasNoText,
    passes: (node, layout) => hasAmpleContrast(node, layout()),
    onSpared: putOffMeeting,
    beforeTest: catchUp,
  },
  "label-content-name-mismatch": { cannotApply: (node) => !mayHaveAriaName(node), beforeTest: () => catchUp() },
  // Either of the rule's checks is enough, and this one needs no colours.
  "link-in-text-block": { passes: (node) => passesCheck("link-in-text-block-style", node) },
  // What a frame's content gets depends on what its frame got.
  region: { passes: (node) => !FRAMES.has(node.props.nodeName) && passesCheck("region", node) },
  "target-size": { cannotApply: (node) => !mayBeWidget(node) },
  // Its checks pass whatever is not `!important`.
  "avoid-inline-spacing": { passes: (node) => !node.attr("style")?.includes("!") },
} satisfies Record<string, Shortcut>
