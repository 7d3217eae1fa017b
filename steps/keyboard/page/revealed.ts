import { ancestryOf, parentOf } from "../../../schemas/dom.ts"
import { perRecording, type Recording } from "./recording.ts"
import { holds, idsIn, isShown, kindOf } from "./stops.ts"

/** How many of a stop's ancestors may show something because focus is within them. */
const REACH = 4

/** The kinds of element that have been revealed already. One of each is enough. */
export const revealedKinds = perRecording(() => new Set<string>())

export const revealedKindOf = (element: Element): string =>
  [element, parentOf(element) ?? element, ...element.querySelectorAll("*")].slice(0, 40).map(kindOf).join()

/** What is shown now that the stop has focus, and was not at first. */
export function revealedBy(state: Recording, stop: Element): Array<Element> {
  const { scope, scene, changed } = state
  const ancestry = ancestryOf(stop)
  const near = ancestry.slice(0, REACH)
  // What is added in the flow of the page, far from the stop, has come by scrolling or by itself.
  const isAnswer = (element: Element): boolean =>
    holds(ancestry[2] ?? stop, element) || /absolute|fixed/.test(scope.window.getComputedStyle(element).position)
  const suspects = new Set([
    ...ancestry.filter((outer) => scene.hidden.has(outer)),
    ...near.flatMap((outer) => scene.hiddenNear.get(outer) ?? []),
    ...["aria-describedby", "aria-controls"]
      .flatMap((name) => idsIn(stop, name))
      .filter((each) => scene.hidden.has(each)),
    ...[...changed].filter((element) => element.isConnected && isAnswer(element)),
  ])
  return [...suspects].filter(
    (element) => isShown(scope, element) && !revealedKinds(state).has(revealedKindOf(element)),
  )
}
