import { endAnimationsIn } from "../../../../schemas/animations.ts"
import { culpritOf, cutsOf, excuseFor, type Cut, type Uncut } from "../../page/cuts.ts"
import { faultsOf, verdictOf, type Outcome } from "../../page/faults.ts"
import { layoutOf, quote } from "../../page/layout.ts"
import type { PageScope } from "../../../../schemas/frame.ts"
import { adopt } from "../../page/styling.ts"

// https://www.w3.org/TR/WCAG22/#text-spacing. Among important declarations, a layer outranks the page's unlayered ones.
const SPACING = `@layer {
  * { line-height: 1.5 !important; letter-spacing: 0.12em !important; word-spacing: 0.16em !important }
  p { margin-bottom: 2em !important }
}`

/** A box that cut text off already is an excerpt or a slide, and is meant to. */
const isNew = ({ run, port }: Cut, { texts, ports }: Uncut): boolean =>
  texts.has(run.node) && !ports.has(port.placed?.element)

/** Gives a way to take the spacing off again. */
export function widenSpacing(scope: PageScope): () => void {
  const remove = adopt(scope, SPACING)
  endAnimationsIn(scope.document)
  return remove
}

export function judgeSpacing(scope: PageScope, before: Uncut): Outcome {
  const layout = layoutOf(scope)
  const blames = cutsOf(layout)
    .filter((cut) => isNew(cut, before))
    .map((cut) => {
      const seen = `With the text spacing of WCAG 1.4.12, the text ${quote(cut.run.node.data)} is cut off`
      return { culprit: culpritOf(cut), ...verdictOf(seen, excuseFor(cut)) }
    })
  return { applies: true, faults: faultsOf(layout, blames) }
}
