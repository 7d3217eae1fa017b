import type { Patch } from "../../schemas/explanation.ts"
import type { ElementRef, PageScript } from "../../schemas/frame.ts"
import type { Surroundings } from "../../schemas/step.ts"
import type { FrameDocument } from "../browser/documents.ts"
import { settle } from "../browser/settle.ts"
import type { Tab } from "../browser/tab.ts"
import { Unreached } from "../visit/unreached.ts"
import source from "./page/index.ts?script"
import type * as InPage from "./page/index.ts"

const script: PageScript<typeof InPage> = { source }

interface Located {
  readonly frame: FrameDocument
  readonly ref: ElementRef
  /** The part of the selector that leads to the frame. */
  readonly prefix: string
}

async function locate(tab: Tab, selector: string): Promise<Located> {
  let frame = tab.documents.top
  for (let left = selector; ;) {
    const found = await frame.call(script, "locate", left)
    if (!found) throw new Unreached({ reason: "The element is not there on a fresh load with writes held back." })
    if (found.rest === "") return { frame, ref: found.ref, prefix: selector.slice(0, -left.length) }
    frame = await frame.enter(found.ref)
    left = found.rest
  }
}

export async function surroundingsIn(tab: Tab, selector: string): Promise<Surroundings> {
  const { frame, ref } = await locate(tab, selector)
  return frame.call(script, "surroundingsOf", ref)
}

export interface Patched {
  readonly patch: Patch
  readonly loss?: string | undefined
  /** For the selectors in the element's document: what each is now, or null. */
  readonly moves: ReadonlyMap<string, string | null>
}

export type Attempted = Patched | Exclude<InPage.Applied, { patch: Patch }>

interface Order {
  readonly selector: string
  readonly patch: Patch
  /** The selectors of the view's findings without the patch. */
  readonly followed: ReadonlyArray<string>
  /** In milliseconds, for the page to come to rest. */
  readonly budget: number
}

export async function patchIn(
  tab: Tab,
  { selector, patch, followed, budget }: Order,
  signal: AbortSignal,
): Promise<Attempted> {
  const { frame, ref, prefix } = await locate(tab, selector)
  const own = followed.filter((each) => each.startsWith(prefix))
  const selectors = own.map((each) => each.slice(prefix.length))
  // Settling gives a document with closed shadow roots a new world, and what `apply` remembers is in this one.
  const world = await frame.world
  const applied = await frame.call(script, "apply", { ref, patch, selectors })
  if (!("patch" in applied)) return applied
  await settle(tab, { budget, scroll: false, signal })
  const after = (await world.call(frame.id, script, "aftermath", undefined)) as InPage.Aftermath
  const moves = own.map((each, at) => [each, after.selectors[at] ? prefix + after.selectors[at] : null] as const)
  return { patch: applied.patch, loss: after.loss, moves: new Map(moves) }
}
