import { ancestryOf, boxOf, matches, read } from "../../../../schemas/dom.ts"
import { flat, quoted, wordsOf } from "../../page/words.ts"
import type { PageRule } from "../../rule.ts"

// Any image may be wrongly hidden. These are the ones whose author has found something to say of them.

const SMALLEST = 32
const IN_CONTROL = ":is(:any-link, button, [aria-label], [aria-labelledby]) *"

export default {
  appliesTo: (facts) =>
    facts
      .all<HTMLImageElement>("img[alt]:is([aria-hidden=true i], [role=none], [role=presentation])")
      .filter((image) => flat(image.alt) && image.naturalWidth > 0 && !matches(image, IN_CONTROL))
      .filter((image) => facts.isVisible(image) && (!facts.isExposed(image) || facts.roleOf(image) === "none")),
  expects(image) {
    const { width, height } = boxOf(image)
    const around = ancestryOf(image).slice(0, 3).at(-1) ?? image
    const said = new Set(wordsOf(read(around, "textContent")))
    if (Math.min(width, height) < SMALLEST || wordsOf(image.alt).every((word) => said.has(word))) return undefined
    const message = `It is described as ${quoted(flat(image.alt))}, which is never heard. Check that it only decorates.`
    return { kind: "review", message }
  },
} satisfies PageRule<HTMLImageElement>
