/** The inner functions of @guidepup/virtual-screen-reader 0.33, as scripts/expose-reader.ts exports them. */
declare module "virtual-screen-reader:inner" {
  /** The functions take DOM nodes, or anything that behaves like one. */
  type NodeLike = object

  interface Inheritance {
    readonly node: NodeLike
    readonly allowedAccessibilityRoles: ReadonlyArray<string>
    readonly inheritedImplicitPresentational: boolean
  }

  export interface NodeData {
    readonly accessibleDescription: string
    readonly accessibleName: string
    readonly accessibleValue: string
    readonly allowedAccessibilityChildRoles: ReadonlyArray<string>
    readonly childrenPresentational: boolean
    readonly isExplicitPresentational: boolean
    readonly role: string
    readonly spokenRole: string
  }

  export interface Tree extends NodeData {
    readonly node: NodeLike
    readonly children: ReadonlyArray<Tree>
    readonly parentAccessibilityNodeTree: Tree | null
  }

  export interface Labels {
    readonly accessibleAttributeLabels: ReadonlyArray<string>
    readonly accessibleAttributeToLabelMap: Readonly<Record<string, { readonly value: string } | undefined>>
  }

  interface Role {
    readonly name: string
    readonly allowedChildRoles: ReadonlyArray<string>
    readonly supported: ReadonlyArray<string>
    readonly nameFrom: string
  }

  interface VirtualElement {
    readonly tagName: string
    readonly attributes: Readonly<Record<string, string | undefined>>
  }

  export const roles: Readonly<Record<string, Role | undefined>>
  export function computeAccessibleName(element: NodeLike): string
  export function getHtmlAriaRole(
    element: VirtualElement,
    options: { ignoreRoleAttribute: true; ancestors?: ReadonlyArray<VirtualElement> },
  ): Role | undefined
  export function mapAliasedRoles(role: string): string
  export function getRole(subject: Inheritance & { accessibleName: string }): { explicitRole: string }
  export function getNodeAccessibilityData(subject: Inheritance): NodeData
  export function getNodeSet(subject: { node: NodeLike; role: string; tree: Tree | null }): ReadonlyArray<Tree> | null
  export function getAccessibleAttributeLabels(
    subject: Pick<Tree, "node" | "role" | "accessibleValue" | "parentAccessibilityNodeTree"> & {
      alternateReadingOrderParents: ReadonlyArray<NodeLike>
      container: NodeLike
    },
  ): Labels
  export function shouldIgnoreChildren(tree: Tree): boolean
  export function getSpokenPhrase(
    subject: Pick<NodeData, "spokenRole" | "accessibleName" | "accessibleValue" | "accessibleDescription"> &
      Pick<Labels, "accessibleAttributeLabels">,
  ): string
  export function sanitizeString(text: string): string
}
