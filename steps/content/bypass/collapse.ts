import { ancestryOf, boxOf, isVisible, matches } from "../../../schemas/dom.ts"
import type { ElementRef, PageScope } from "../../../schemas/frame.ts"
import { whileToggled } from "../text/click.ts"

// Runs in the page, and only where a control's name says that it hides something.

export interface Trial {
  readonly toggles: ReadonlyArray<ElementRef>
  readonly block: ReadonlyArray<ElementRef>
}

const isUnexposed = (element: Element): boolean =>
  !Element.prototype.checkVisibility.call(element, { visibilityProperty: true }) ||
  ancestryOf(element).some((each) => matches(each, '[aria-hidden="true" i], [inert]'))

/** There are many ways to hide a thing from sight, and each shrinks or moves a box, or fades it. */
function looksOf(element: Element): string {
  const boxes = ancestryOf(element)
    .filter((each) => !matches(each, "html, body"))
    .map(boxOf)
  return JSON.stringify([isVisible(element), boxes])
}

/** How many elements of the block the toggles hide from sight and from assistive technology, and whether each did anything. */
export async function tryToggles(scope: PageScope, trial: Trial): Promise<{ hidden: number; allAct: boolean }> {
  const block = trial.block.map(scope.element)
  const [unseen, unexposed] = [new Set<Element>(), new Set<Element>()]
  let allAct = true
  for (const toggle of trial.toggles) {
    const before = block.map(looksOf)
    const changed = await whileToggled(scope, scope.element(toggle), () => ({
      moved: block.filter((element, at) => looksOf(element) !== before[at]),
      gone: block.filter(isUnexposed),
    }))
    for (const element of changed.moved) unseen.add(element)
    for (const element of changed.gone) unexposed.add(element)
    allAct &&= changed.moved.length + changed.gone.length > 0
  }
  return { hidden: block.filter((element) => unseen.has(element) && unexposed.has(element)).length, allAct }
}
