import { ancestryOf, matches } from "../../../../schemas/dom.ts"
import type { ElementRef, PageScope } from "../../../../schemas/frame.ts"
import { recording } from "../../page/recording.ts"
import { around, COMPOSITE, FRAME, isInOrder, isShown } from "../../page/stops.ts"

/** The stops that are always on show. A group of radio buttons, or a widget, is entered at either end by design. */
export function steadyStops(scope: PageScope, stops: ReadonlyArray<ElementRef>): Array<boolean> {
  const { hidden, reachable } = recording(scope).scene
  return stops
    .map(scope.element)
    .map(
      (stop) =>
        reachable.has(stop) &&
        isInOrder(stop) &&
        isShown(scope, stop) &&
        !matches(stop, `[type=radio], ${FRAME}`) &&
        !around(stop, COMPOSITE) &&
        !ancestryOf(stop).some((outer) => hidden.has(outer)),
    )
}
