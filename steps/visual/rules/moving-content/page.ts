import { stilledIn } from "../../../../schemas/animations.ts"
import { heightOf, widthOf } from "../../../../schemas/area.ts"
import { matches } from "../../../../schemas/dom.ts"
import { instrumentsOf, UNNAMED } from "../../page/controls.ts"
import { faultsOf, verdictOf, type Blame, type Outcome } from "../../page/faults.ts"
import { areaOf, closest, isInside, type Layout, type Placed } from "../../page/layout.ts"
import { isShown, sightOf } from "../../page/sight.ts"

// https://www.w3.org/TR/WCAG22/#pause-stop-hide, for what moves, blinks or scrolls.

const FIVE_SECONDS = 5000
/** In CSS pixels: anything smaller without text is an icon. */
const ICON = 48
const MOVES = /^(transform|translate|rotate|scale|left|right|top|bottom|inset|margin|textIndent|backgroundPosition)/
const BLINKS = /^(opacity|visibility)$/
/** Progress is essential, and ends by itself. */
const PROGRESS =
  ":is(progress, [role=progressbar], [aria-busy=true], [class*=spin i], [class*=loading i], [class*=loader i], " +
  "[class*=skeleton i], [class*=progress i]):not(html, body)"
/** Without text, these stand in for what is still loading. */
const SKELETON = "[class*=placeholder i], [class*=pulse i], [class*=shimmer i], [role=status]"

interface Mover {
  readonly element: Element
  readonly does: "moves" | "blinks"
  /** What is animated is no more than a background or a pseudo-element. */
  readonly isBehind: boolean
}

/** The page may have dropped the style since, as it does when a placeholder has been filled. */
function isStillSet(animation: Animation, target: Element, pseudoElement?: string | null): boolean {
  const { animationName: name } = animation as Partial<CSSAnimation>
  const style = target.ownerDocument.defaultView?.getComputedStyle(target, pseudoElement)
  return name === undefined || (style?.animationName.includes(name) === true && style.animationPlayState !== "paused")
}

function moverOf(animation: Animation): Array<Mover> {
  const { effect } = animation
  const { target, pseudoElement } = (effect ?? {}) as Partial<KeyframeEffect>
  if (!target || Number(effect?.getComputedTiming().activeDuration) <= FIVE_SECONDS) return []
  const keyframes = (effect as KeyframeEffect).getKeyframes()
  const changing = [...new Set(keyframes.flatMap(Object.keys))].filter(
    (name) => keyframes.length === 1 || new Set(keyframes.map((each) => each[name])).size > 1,
  )
  const moving = changing.filter((name) => MOVES.test(name))
  if (moving.length === 0 && !changing.some((name) => BLINKS.test(name))) return []
  if (!isStillSet(animation, target, pseudoElement)) return []
  const isBehind =
    Boolean(pseudoElement) || (moving.length > 0 && moving.every((name) => name.startsWith("background")))
  return [{ element: target, does: moving.length > 0 ? "moves" : "blinks", isBehind }]
}

const isPlaying = ({ element }: Placed): boolean => {
  const { paused, loop, duration, controls } = element as HTMLVideoElement
  return matches(element, "video[autoplay]") && !paused && !controls && (loop || duration * 1000 > FIVE_SECONDS)
}

function moversIn({ scope, placed }: Layout): Array<Mover> {
  const isMarquee = ({ element }: Placed): boolean => matches(element, "marquee:not([scrollamount='0'], [loop])")
  const hasAny = scope.document.querySelector("marquee, video") !== null
  const native = hasAny ? placed.filter((each) => isMarquee(each) || isPlaying(each)) : []
  return [
    ...[...stilledIn(scope.document)].flatMap(moverOf),
    ...native.map(({ element }) => ({ element, does: "moves" as const, isBehind: false })),
  ]
}

export function judgeMovement(layout: Layout): Outcome {
  const movers = new Map(moversIn(layout).map((mover) => [mover.element, mover]))
  if (movers.size === 0) return { applies: false, faults: [] }
  const instruments = instrumentsOf(layout.scope)
  if (instruments === "named") return { applies: true, faults: [] }

  const moverAround = (placed: Placed | undefined): Placed | undefined =>
    closest(placed, ({ element }) => movers.get(element)?.isBehind === false)
  const worded = layout.runs.filter(({ node }) => /[\p{L}\p{N}]{2}/u.test(node.data))
  const withText = new Set(worded.map(({ holder }) => moverAround(holder)))
  // The criterion is about what moves beside other content.
  if (!worded.some((run) => !moverAround(run.holder) && sightOf(layout, run).shown.length > 0))
    return { applies: false, faults: [] }

  const blames = layout.placed.flatMap((culprit): Array<Blame> => {
    const mover = movers.get(culprit.element)
    if (!mover || !isShown(culprit) || isInside(culprit, PROGRESS)) return []
    const hasText = withText.has(culprit)
    const isIcon = Math.min(widthOf(areaOf(culprit)), heightOf(areaOf(culprit))) < ICON
    if (!hasText && (isIcon || isInside(culprit, SKELETON))) return []
    const seen = `It ${mover.does} by itself for more than five seconds, and no control was found that stops it`
    const excuse =
      instruments === "possible" ? UNNAMED : hasText ? undefined : "it may be essential, or too slight to distract"
    return [{ culprit, ...verdictOf(seen, excuse) }]
  })
  return { applies: true, faults: faultsOf(layout, blames) }
}
