import { attribute, isElement, matches, read, referencedBy } from "../../../schemas/dom.ts"
import type { ElementRef } from "../../../schemas/frame.ts"
import { remembered } from "../../../schemas/remembered.ts"
import type { Facts } from "../page/facts.ts"
import type { PageRule } from "../rule.ts"
import { controlsOf, hasScripts, isSafeToClick } from "../text/controls.ts"
import { isOnPage, isText, nodesIn } from "../text/nodes.ts"

// An `audio` or `video` element, with what stands around it.

/** Fewer letters cannot stand in for a recording. */
const FEWEST_LETTERS = 12
const FURNITURE = `nav, [role=navigation], [role=banner], [role=contentinfo],
  :is(header, footer):not(:is(main, article, section, figure) *)`
const NAMES_ALTERNATIVE = /transcri|transkri|descri|text/i
const STOPS = /\b(pause|stop|mute|silence|sound|audio|music)\b/i

export interface Player {
  /** The browser's own controls can be seen, and reached with assistive technology. */
  readonly hasControls: boolean
  readonly isExposed: boolean
  /** The page has text, a link, a control or a frame that could give an alternative to assistive technology. */
  readonly mayHaveText: boolean
  /** The same, where it must be visible too. */
  readonly mayHaveVisibleText: boolean
  readonly hasOtherMedia: boolean
  /** The page has a visible, named control that might work the player. */
  readonly mayBeControlled: boolean
  /** Those of them whose name speaks of stopping sound. */
  readonly stoppers: Array<{ readonly element: ElementRef; readonly name: string }>
}

const lettersIn = (text: string): number => text.match(/\p{L}/gu)?.length ?? 0

function hasText(facts: Facts, mustBeVisible: boolean): boolean {
  let letters = 0
  function visit(element: Element): boolean {
    if (matches(element, FURNITURE)) return false
    const counts = (): boolean => facts.isExposed(element) && (!mustBeVisible || facts.isVisible(element))
    if (matches(element, "img[alt]") && counts()) letters += lettersIn(attribute(element, "alt") ?? "")
    for (const node of nodesIn(element)) {
      if (isText(node) && counts() && (!mustBeVisible || isOnPage(node, facts))) letters += lettersIn(node.data)
      if (letters >= FEWEST_LETTERS || (isElement(node) && visit(node))) return true
    }
    return letters >= FEWEST_LETTERS
  }
  return visit(facts.document.documentElement)
}

const surroundingsOf = remembered((facts: Facts) => {
  const controls = controlsOf(facts).filter((control) => facts.isExposed(control) && !matches(control, "audio, video"))
  const leads = [...facts.all("a[href], iframe, object, embed"), ...controls].filter(
    (lead) => facts.isExposed(lead) && (!lead.closest(FURNITURE) || NAMES_ALTERNATIVE.test(facts.nameOf(lead))),
  )
  // The page around a frame may have what the frame lacks.
  const mayLead = !facts.isTop || leads.length > 0
  const usable = hasScripts(facts) ? controls.filter((each) => facts.isVisible(each) && facts.nameOf(each) !== "") : []
  const stoppers = usable
    .filter((control) => isSafeToClick(control) && STOPS.test(facts.nameOf(control)))
    .map((control) => ({ element: facts.scope.ref(control), name: facts.nameOf(control) }))
  return {
    mayHaveText: mayLead || hasText(facts, false),
    mayHaveVisibleText: mayLead || hasText(facts, true),
    hasOtherMedia: facts.all("audio, video").length > 1,
    mayBeControlled: !facts.isTop || usable.length > 0,
    stoppers,
  }
})

function playerOf(media: HTMLMediaElement, facts: Facts): Player {
  const around = surroundingsOf(facts)
  const isExposed = facts.isExposed(media)
  const descriptions = referencedBy(media, "aria-describedby").map((each) => read(each, "textContent"))
  const isDescribed = isExposed && lettersIn([facts.nameOf(media), ...descriptions].join("")) >= FEWEST_LETTERS
  return {
    ...around,
    isExposed,
    hasControls: media.controls && isExposed && facts.isVisible(media),
    mayHaveText: around.mayHaveText || isDescribed,
  }
}

/** The page's part of a rule about the media that match `selector` and `isTarget`. */
export const noting = (
  selector: string,
  isTarget: (media: HTMLMediaElement, facts: Facts) => boolean,
): PageRule<HTMLMediaElement, Player> => ({
  appliesTo: (facts) => facts.all<HTMLMediaElement>(selector).filter((media) => isTarget(media, facts)),
  expects: (media, facts) => ({ note: playerOf(media, facts) }),
})

export const isShown = (media: HTMLMediaElement, facts: Facts): boolean => facts.isVisible(media)

/** It has played, or is about to, though nobody has asked it to. */
export const startsAloud = (media: HTMLMediaElement): boolean =>
  (media.autoplay || !media.paused || media.played.length > 0) && !media.muted && media.volume > 0
