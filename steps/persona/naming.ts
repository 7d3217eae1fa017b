import type { ElementHandle, Page } from "playwright"
import type { SnapshotNode } from "../../schemas/persona/snapshot.ts"
import { ROLES } from "../../schemas/roles.ts"
import { locate, type Target, type TargetMap } from "../../schemas/target.ts"

// From the element that a model points at to a name that a recipe could give, so that its path can be replayed.

const LONGEST_NAME = 100

/** Runs in the page. An id or class with a digit may be another on the next load. */
function pathOf(node: Node): string {
  let path = ""
  for (let at = node as Element | undefined; at;) {
    const root = at.getRootNode() as Document | ShadowRoot
    const tag = CSS.escape(at.localName)
    const own = [`#${at.getAttribute("id") ?? ""}`, ...[...at.classList].map((name) => `${tag}.${name}`), tag].find(
      (name) => /^(?:#|\w+\.)?[a-z][a-z_-]*$/i.test(name) && root.querySelectorAll(name).length === 1,
    )
    const isNamed = own !== undefined
    const siblings = [...(at.parentElement ?? root).children]
    const place = siblings.length > 1 ? `:nth-child(${siblings.indexOf(at) + 1})` : ""
    path = (own ?? tag + place) + path
    const parent: Element | null = isNamed ? null : at.parentElement
    at = parent ?? (root as Partial<ShadowRoot>).host
    if (at) path = (parent ? " > " : isNamed ? " >>> " : " >>> :host > ") + path
  }
  return path
}

async function selectorOf(element: ElementHandle): Promise<string> {
  const frame = await element.ownerFrame()
  const own = await element.evaluate(pathOf)
  return frame?.parentFrame() ? `${await selectorOf(await frame.frameElement())} >>> ${own}` : own
}

/** Whether an action on the target would reach this element. */
export async function names(page: Page, target: Target, element: ElementHandle): Promise<boolean> {
  const [first] = await (await locate(page, target)).first().elementHandles()
  if (!first || (await first.ownerFrame()) !== (await element.ownerFrame())) return false
  return element.evaluate((own, other) => own === other, first)
}

export async function targetOf(page: Page, node: SnapshotNode, element: ElementHandle): Promise<TargetMap | undefined> {
  const role = ROLES.find((each) => each === node.role)
  const { name } = node
  // In a recipe, `${` would start a variable.
  const isFit = role && name && name.length <= LONGEST_NAME && !name.includes("${")
  if (isFit && (await names(page, { role, name }, element))) return { role, name }
  const bySelector = { selector: await selectorOf(element) }
  return (await names(page, bySelector, element)) ? bySelector : undefined
}
