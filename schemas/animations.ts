import { rootsOf } from "./dom.ts"

// Runs in a page. A check needs a page that holds still, and one check needs to know what would have moved.

/** An animation that starts later than this is no part of loading: a notice that will fade, say. In milliseconds. */
export const ANIMATION_HORIZON = 5000

/** Kept on the document as the isolated world sees it, which all of that world's scripts share and the page does not. */
const STILLED: unique symbol = Symbol.for("curbcut.stilled")

/** The animations that `endAnimationsIn` has cut short, among those that repeat. */
export const stilledIn = (document: Document & { [STILLED]?: Set<Animation> }): Set<Animation> =>
  (document[STILLED] ??= new Set())

/**
 * Brings animations to where they would end, which is as good as waiting and takes no time; endless ones are taken off.
 * Contrast read in mid-transition is wrong. True if any was brought to its end.
 */
export function endAnimationsIn(document: Document): boolean {
  let ended = false
  for (const animation of rootsOf(document).flatMap((root) => root.getAnimations())) {
    if (animation.playState !== "running" || animation.timeline !== document.timeline) continue
    const { endTime, delay = 0, localTime, iterations = 1 } = animation.effect?.getComputedTiming() ?? {}
    if (iterations > 1 && animation.playbackRate !== 0) stilledIn(document).add(animation)
    if (endTime === Infinity || animation.playbackRate === 0) animation.cancel()
    else if (delay - Number(localTime) <= ANIMATION_HORIZON) {
      animation.finish()
      ended = true
    }
  }
  return ended
}
