import type { ElementRef, PageScope } from "../../../../schemas/frame.ts"
import { isInOrder, isShown } from "../../page/stops.ts"

/** An element that goes away when it gets focus, or a guard that nobody sees, has not thrown focus away. */
export function isOnOffer(scope: PageScope, ref: ElementRef): boolean {
  const element = scope.element(ref)
  return isInOrder(element) && isShown(scope, element)
}
