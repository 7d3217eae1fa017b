import {
  getNodeAccessibilityData,
  getRole,
  roles,
  sanitizeString,
  type NodeData,
  type Tree,
} from "virtual-screen-reader:inner"
import type { Rendered, RenderedElement } from "../../../schemas/scene/rendered.ts"
import { implicitRoleOf } from "../../../schemas/scene/roles.ts"
import type { Scene } from "../../../schemas/scene/scene.ts"

/** A node of the accessibility tree, in the library's shape. */
export interface Branch extends Tree {
  readonly node: Rendered
  readonly children: Array<Branch>
  readonly parentAccessibilityNodeTree: Branch | null
}

const NOTHING: NodeData = {
  accessibleDescription: "",
  accessibleName: "",
  accessibleValue: "",
  allowedAccessibilityChildRoles: [],
  childrenPresentational: false,
  isExplicitPresentational: false,
  role: "",
  spokenRole: "",
}

const branchOf = (data: NodeData, node: Rendered, parent: Branch | null): Branch => ({
  accessibleDescription: data.accessibleDescription,
  accessibleName: data.accessibleName,
  accessibleValue: data.accessibleValue,
  allowedAccessibilityChildRoles: data.allowedAccessibilityChildRoles,
  childrenPresentational: data.childrenPresentational,
  isExplicitPresentational: data.isExplicitPresentational,
  role: data.role,
  spokenRole: data.spokenRole,
  node,
  children: [],
  parentAccessibilityNodeTree: parent,
})

function dataOf(node: RenderedElement, around: NodeData): NodeData {
  const inheritance = {
    node,
    accessibleName: node.computedName,
    allowedAccessibilityRoles: around.allowedAccessibilityChildRoles,
    inheritedImplicitPresentational: around.childrenPresentational,
  }
  const implicit = implicitRoleOf(node)
  const { explicitRole } = getRole(inheritance)
  node.computedRole = explicitRole || implicit
  const data = getNodeAccessibilityData(inheritance)
  // A summary is spoken as a button, but a heading or a link in it is still one.
  if (node.localName === "summary") return { ...data, childrenPresentational: false }
  // The rows and cells of a layout table: https://w3c.github.io/aria/#presentational-role-inheritance
  const passesOn = data.isExplicitPresentational && (roles[implicit]?.allowedChildRoles.length ?? 0) > 0
  return passesOn ? { ...data, childrenPresentational: true } : data
}

export interface Grown {
  readonly top: Branch
  /** The elements that are not hidden from a reader, whether or not they say anything. */
  readonly exposed: ReadonlySet<Element>
}

/** The accessibility tree of a document, or of the modal dialog in it. */
export function growTree(scene: Scene, modal: Element | undefined): Grown {
  const html = scene.of(scene.scope.document.documentElement)
  const top = branchOf(dataOf(html, NOTHING), html, null)
  const exposed = new Set<Element>()

  function addElement(element: RenderedElement, parent: Branch, around: NodeData): void {
    if (element.isHidden) return
    if (element.isInvisible) return addContent(element, parent, around)
    exposed.add(element.source)
    const data = dataOf(element, around)
    if (data.isExplicitPresentational && element.localName !== "iframe") return addContent(element, parent, data)
    const branch = branchOf(data, element, parent)
    parent.children.push(branch)
    addContent(element, branch, data)
  }

  function addContent(element: RenderedElement, parent: Branch, around: NodeData): void {
    for (const child of element.content) {
      if (child.nodeType === 1) {
        if (!scene.owners.has(child.source)) addElement(child, parent, around)
        continue
      }
      const text = element.isInvisible ? "" : sanitizeString(child.textContent)
      if (text) parent.children.push(branchOf({ ...NOTHING, accessibleName: text }, child, parent))
    }
    for (const child of scene.owned.get(element.source) ?? []) addElement(scene.of(child), parent, around)
  }

  if (modal) addElement(scene.of(modal), top, top)
  else if (!html.isHidden) addContent(html, top, top)
  return { top, exposed }
}
