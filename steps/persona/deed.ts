import type { ElementHandle } from "playwright"
import type { Persona } from "../../schemas/persona/definition.ts"
import type { Snapshot, SnapshotNode } from "../../schemas/persona/snapshot.ts"
import type { ActionCall } from "../../schemas/step.ts"
import type { TargetMap } from "../../schemas/target.ts"
import { MOST_KEYS, type Answer } from "./answer.ts"
import { targetOf } from "./naming.ts"
import type { Context } from "./options.ts"
import { Muddle, Refusal } from "./refusal.ts"
import type { Wallet } from "./secrets.ts"

// From a model's answer to an action of the shared vocabulary. All that a model may do passes through here.

export interface Deed {
  readonly call: ActionCall
  /** As the results show it, where that differs: with a placeholder for its secret. */
  readonly shown?: ActionCall
  /** Words of the model's own that the page is given. */
  readonly typed?: string
}

export interface Scene {
  readonly persona: Persona
  readonly context: Context
  readonly snapshot: Snapshot
  readonly wallet: Wallet
  /** The pages that the journey has shown, each by the address that the model was told. */
  readonly visited: ReadonlyMap<string, string>
}

const LONGEST_TYPED = 500

interface Pointed {
  readonly element: ElementHandle
  readonly target: TargetMap
}

async function pointedAt(node: SnapshotNode | undefined, { context }: Scene): Promise<Pointed> {
  if (!node?.ref) throw new Muddle("The action needs the `ref` of an element on this page.")
  const { page, mayVisit } = context
  const [element] = await page
    .getByRef(node.ref)
    .elementHandles()
    .catch(() => [])
  const target = element && (await targetOf(page, node, element))
  if (!element || !target) throw new Refusal("That element is no longer shown.")
  // A frame that a script has filled has the origin of the one around it.
  let frame = await element.ownerFrame()
  while (frame?.url().startsWith("about:")) frame = frame.parentFrame()
  const home = URL.parse(frame?.url() ?? "")
  if (!home || !mayVisit(home)) throw new Refusal("That element is in a frame from outside the site.")
  return { element, target }
}

/** Runs in the page. */
function newTabAddressOf(node: Node): string | undefined {
  const link = (node as Element).closest<HTMLAnchorElement>("a[href]:not([download])")
  const target = link?.target || document.querySelector("base[target]")?.getAttribute("target")
  return target === "_blank" ? link?.href : undefined
}

export const addressIn = (url: URL, site: URL): string =>
  url.origin === site.origin && !url.pathname.startsWith("//") ? url.href.slice(url.origin.length) : url.href

/** A journey has one tab, so a link that would open another is followed in it. */
async function throughLink(element: ElementHandle, { context }: Scene): Promise<Deed | undefined> {
  const url = URL.parse((await element.evaluate(newTabAddressOf)) ?? "")
  if (!url) return undefined
  if (!context.mayVisit(url)) throw new Refusal(`It leads to ${url.origin}, outside the site.`)
  return { call: { goto: { url: addressIn(url, context.site) } } }
}

async function clicking(node: SnapshotNode | undefined, scene: Scene): Promise<Deed> {
  const { element, target } = await pointedAt(node, scene)
  const followed = await throughLink(element, scene)
  if (!followed) return { call: { click: target } }
  // As a click would find, the link may be covered.
  await element.click({ trial: true }).catch(() => Promise.reject(new Refusal("That link cannot be clicked.")))
  return followed
}

async function pressing({ keys = [] }: Answer, scene: Scene): Promise<Deed> {
  if (keys.length === 0) throw new Muddle("The action needs `keys`.")
  const { focused } = scene.snapshot
  const opensLink = keys.join() === "Enter" && focused?.role === "link" && focused.ref !== undefined
  const followed = opensLink ? await throughLink((await pointedAt(focused, scene)).element, scene) : undefined
  return followed ?? { call: { press: { key: keys.slice(0, MOST_KEYS) } } }
}

function textOf({ text }: Answer): string {
  if (text === undefined) throw new Muddle("The action needs `text`.")
  if (text.length > LONGEST_TYPED) throw new Refusal(`At most ${LONGEST_TYPED} characters can be typed at a time.`)
  return text
}

async function typing(answer: Answer, node: SnapshotNode | undefined, scene: Scene): Promise<Deed> {
  const { element, target } = await pointedAt(node, scene)
  // Typed as keys, a tab or a line break would move on to another field, or send the form.
  const text = textOf(answer).replace(/\p{Cc}+/gu, " ")
  const secret = await scene.wallet.reveal(text, element)
  const shown = { type: { ...target, text } }
  return secret === undefined ? { call: shown, typed: text } : { call: { type: { ...target, text: secret } }, shown }
}

/** Undefined for an answer that does nothing to the page. Throws a `Refusal`. */
export async function deedOf(answer: Answer, scene: Scene): Promise<Deed | undefined> {
  const { snapshot, persona, visited } = scene
  const node = snapshot.refs.get(answer.ref?.replace(/^\[?ref=|\]$/g, "") ?? "")
  switch (answer.action) {
    case "click":
      return clicking(node, scene)
    case "hover":
      return { call: { hover: (await pointedAt(node, scene)).target } }
    case "select":
      return { call: { select: { ...(await pointedAt(node, scene)).target, option: textOf(answer) } } }
    case "type":
      if (persona.input !== "keyboard") return typing(answer, node, scene)
      if (!snapshot.focused || (node && node !== snapshot.focused))
        throw new Refusal("Keys go where the focus is. Move it to the field first.")
      return typing(answer, snapshot.focused, scene)
    case "press":
      return pressing(answer, scene)
    case "scroll":
      return { call: { scroll: { to: answer.direction ?? "down" } } }
    case "goto": {
      // To know an address is not to have found the way there.
      const url = visited.get(textOf(answer))
      if (url === undefined) throw new Refusal("The journey has not been at that address. Find a way on the page.")
      return { call: { goto: { url } } }
    }
    case "back":
      return { call: { back: {} } }
    case "wait":
      return { call: { wait: { for: "2s" } } }
    case "observe":
    case "finish":
      return undefined
  }
}
