import type { ElementRef } from "../../schemas/frame.ts"
import type { Checked } from "../../schemas/step.ts"
import type { FrameDocument } from "../browser/documents.ts"
import { stating } from "./proof.ts"

// A check's answer names elements by references that end with the load. It is kept with their places instead.

const elementsOf = ({ findings, acquittals = [] }: Checked): Array<ElementRef> =>
  [...findings, ...acquittals].flatMap(({ element }) => element ?? [])

/** `elements` are in the order of `elementsOf`. */
function withElements(checked: Checked, elements: ReadonlyArray<ElementRef>): Checked {
  const next = elements.values()
  const swap = <A extends { element?: ElementRef }>(each: A): A =>
    each.element ? { ...each, element: next.next().value } : each
  return { ...checked, findings: checked.findings.map(swap), acquittals: checked.acquittals?.map(swap) }
}

/** Null for an answer about an element that is in a frame, or has gone. */
export async function detach(checked: Checked, top: FrameDocument): Promise<Checked | null> {
  const elements = elementsOf(checked)
  if (elements.some(({ frame }) => frame !== top.id)) return null
  const places = elements.length > 0 ? await top.call(stating, "placesOf", elements) : []
  const placed = places.map((index) => ({ frame: "", index }))
  return places.includes(-1) ? null : withElements(checked, placed)
}

export async function attach(kept: Checked, top: FrameDocument): Promise<Checked> {
  const places = elementsOf(kept).map(({ index }) => index)
  return places.length > 0 ? withElements(kept, await top.call(stating, "refsAt", places)) : kept
}
