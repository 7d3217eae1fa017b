import { LOADED } from "../../../../schemas/vocabulary.ts"
import { differenceOf } from "../../difference.ts"
import { script } from "../../documents.ts"
import type { Landing } from "../../page/landing.ts"
import type { Bench } from "../../tour.ts"

// The stop is not entirely hidden: https://www.w3.org/WAI/WCAG22/Understanding/focus-not-obscured-minimum.html

/** Of 255. What shows no more than this through a cover cannot be made out. */
const TRACE = 3

export async function focusObscured(
  { context, documents, report }: Bench,
  { element, box, cover }: Landing,
): Promise<void> {
  if (!element || !box || !cover) return report([])
  const { frame } = documents.of(element)
  const shown = await context.pixels(box)
  await frame.call(script, "setAside", element)
  const without = await context.pixels(box)
  await frame.call(script, "setAside", null)
  if (shown.width === 0 || differenceOf(shown, without) > TRACE) return
  await frame.call(script, "noteHidden", { stop: element, cover: cover.element })
  // What the user has opened may hide focus, as long as it can be closed without moving focus.
  const isCertain = cover.isLasting && (cover.isBar || context.view.state === LOADED)
  const fact = `When the keyboard brings focus to this element, ${cover.component} hides all of it.`
  await report([
    {
      element,
      kind: isCertain ? "violation" : "review",
      message: isCertain ? fact : `${fact} Check that a key closes that, without moving focus.`,
      cause: `under ${cover.component}`,
      groupBy: "cause",
    },
  ])
}
