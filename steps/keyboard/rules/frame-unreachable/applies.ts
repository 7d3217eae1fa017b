import { matches } from "../../../../schemas/dom.ts"
import type { ElementRef, PageScope } from "../../../../schemas/frame.ts"
import { recording } from "../../page/recording.ts"
import { isInert } from "../../page/scene.ts"
import { isShown, tabIndexOf } from "../../page/stops.ts"

// https://www.w3.org/WAI/standards-guidelines/act/rules/akn7bn/proposed/#applicability

export function frameStanding(scope: PageScope, ref: ElementRef): "inert" | "excluded" | "included" {
  const owner = scope.element(ref)
  if (isInert(recording(scope).scene, owner)) return "inert"
  return matches(owner, "iframe") && (tabIndexOf(owner) ?? 0) < 0 ? "excluded" : "included"
}

export function showsStops(scope: PageScope): boolean {
  const { scene } = recording(scope)
  const hasRoom = scope.window.innerWidth > 1 && scope.window.innerHeight > 1
  return hasRoom && scene.candidates.some((stop) => isShown(scope, stop) && !isInert(scene, stop))
}
