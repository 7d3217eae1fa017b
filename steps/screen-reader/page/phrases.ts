import {
  getAccessibleAttributeLabels,
  getNodeSet,
  getSpokenPhrase,
  roles,
  shouldIgnoreChildren,
  type Labels,
} from "virtual-screen-reader:inner"
import type { Phrase } from "../../../schemas/reading.ts"
import type { RenderedElement } from "../../../schemas/scene/rendered.ts"
import { outlineKindOf } from "../../../schemas/scene/roles.ts"
import type { Scene } from "../../../schemas/scene/scene.ts"
import type { Branch } from "./tree.ts"

export interface Spoken {
  readonly phrase: Phrase
  readonly branch: Branch
  /** For text, the element that holds it. */
  readonly element: Element
  /** The phrases of the element's own document belong after this one. */
  readonly opensFrame?: boolean
}

const FRAMES = new Set(["iframe", "frame"])
/** The attributes that say nothing of an element's state. */
const MUTE = /^(id|href|title|lang|dir|name|src|alt|rel|target|align|valign|width|height|data-.*)$/

/** Gives what is said of an element besides its role, name and value, such as `level 2` or `checked`. */
function labeller(scene: Scene): (branch: Branch, node: RenderedElement) => Labels {
  const places = new Map<object, { position: number; size: number }>()
  const plain = new Map<string, Labels>()

  /** The library would go through a whole list for each of its items. */
  function number({ role, parentAccessibilityNodeTree: tree }: Branch, node: RenderedElement): void {
    if (!places.has(node)) {
      const members = getNodeSet({ node, role, tree }) ?? []
      members.forEach((member, index) => places.set(member.node, { position: index + 1, size: members.length }))
    }
    const place = places.get(node)
    if (!place) return
    node.attributes["aria-posinset"] ||= String(place.position)
    node.attributes["aria-setsize"] ||= String(place.size)
  }

  return (branch, node) => {
    const { role, accessibleValue, parentAccessibilityNodeTree } = branch
    const flows = scene.flows.get(node.source)
    const isInSet = roles[role]?.supported.includes("aria-posinset")
    if (isInSet) number(branch, node)
    // Most elements have no state of their own, so that all of one kind are labelled alike.
    const isPlain = !isInSet && !flows && Object.keys(node.attributes).every((name) => MUTE.test(name))
    const kind = `${role} ${node.localName}`
    const known = isPlain && plain.get(kind)
    if (known) return known
    const labels = getAccessibleAttributeLabels({
      node,
      role,
      accessibleValue,
      parentAccessibilityNodeTree,
      alternateReadingOrderParents: flows ?? [],
      container: node.getRootNode(),
    })
    if (isPlain) plain.set(kind, labels)
    return labels
  }
}

/** The tree's phrases in reading order. */
export function speak(scene: Scene, top: Branch): Array<Spoken> {
  const spoken: Array<Spoken> = []
  const labelsOf = labeller(scene)

  function add(branch: Branch): void {
    const { node, role, spokenRole, accessibleName: name, accessibleValue, accessibleDescription } = branch
    if (node.nodeType === 3)
      return void spoken.push({ phrase: { text: name }, branch, element: node.parentElement.source })
    const { accessibleAttributeLabels: labels, accessibleAttributeToLabelMap: states } = labelsOf(branch, node)
    const element = node.source
    const opensFrame = FRAMES.has(node.localName) || role === "frame"
    if (!spokenRole && !name && !accessibleDescription && labels.length === 0 && !opensFrame)
      return branch.children.forEach(add)

    const textAs = (said: string): string =>
      getSpokenPhrase({
        spokenRole: said,
        accessibleName: name,
        accessibleValue,
        accessibleDescription,
        accessibleAttributeLabels: node.isPassword ? ["password", ...labels] : labels,
      })
    const said = opensFrame ? spokenRole || "frame" : spokenRole
    const kind = outlineKindOf(role, name)
    const level = kind === "heading" ? parseInt(states["aria-level"]?.value ?? "") || undefined : undefined
    const phrase = kind ? { text: textAs(said), role, kind, name, level } : { text: textAs(said), role }
    const length = spoken.push({ phrase, branch, element, opensFrame })
    if (!shouldIgnoreChildren(branch)) branch.children.forEach(add)
    if (spoken.length > length || opensFrame)
      spoken.push({ phrase: { text: textAs(said ? `end of ${said}` : "end"), role, isEnd: true }, branch, element })
  }

  add(top)
  return spoken
}
