import { attribute, matches, read } from "../../../schemas/dom.ts"
import { remembered } from "../../../schemas/remembered.ts"
import { blockOf, closest, fontSizeOf, isInIconFont, isInside, type Layout, type Placed, type Run } from "./layout.ts"
import { portAt, sightOf, viewportOf, type Loss, type Port } from "./sight.ts"

// Text that `overflow` cuts off, and whether its author seems to have meant that.

export interface Cut extends Loss {
  readonly run: Run
  /** Some of the text can still be seen. */
  readonly isShown: boolean
}

/** What was cut on the device's own screen, before the page was resized or restyled. */
export interface Uncut {
  readonly texts: ReadonlySet<Text>
  readonly ports: ReadonlySet<Element | undefined>
}

/** In em: less than this takes no letter's shape away. */
const LEAST = { x: 0.4, y: 0.15 }
const SLIDING = /carousel|slide|swiper|slick|splide|embla|glide|flickity|marquee|ticker/i
/** A carousel's name is on the component, which may be so many boxes around the one that clips. */
const WRAPPERS = 3

/** An ellipsis tells the reader that there is more. */
function isMarked({ port: { placed }, axis }: Loss, holder: Placed): boolean {
  if (axis === "x") return placed !== undefined && placed.style.textOverflow !== "clip"
  const clamp = closest(holder, (each) => each === placed || each.style.webkitLineClamp !== "none")
  return clamp !== undefined && clamp.style.webkitLineClamp !== "none"
}

function matters(loss: Loss, { holder }: Run): boolean {
  const { port, axis, amount } = loss
  if (amount < Math.max(1, LEAST[axis] * fontSizeOf(holder))) return false
  // The spaces at the end of a preserved line hang over the edge, and are no overflow.
  const isHanging =
    axis === "x" && holder.style.whiteSpace === "pre-wrap" && port.reach.right - port.area.right < amount - 1
  return !isHanging && !isMarked(loss, holder)
}

const isUnderClip = remembered((frame: Placed): boolean => {
  const { clips } = portAt(frame)
  return clips.x || clips.y || (frame.frame !== undefined && isUnderClip(frame.frame))
})

/** The texts that a box could cut off, less icons and what assistive technology is told to leave out. */
export const clippable = remembered((layout: Layout): Array<Run> =>
  layout.runs.filter(({ holder }) => {
    const frame = holder.hasOverflow ? holder : holder.frame
    const isUnder = viewportOf(layout).clips.x || (frame !== undefined && isUnderClip(frame))
    return isUnder && !isInside(holder, "[aria-hidden=true i]") && !isInIconFont(holder)
  }),
)

export const cutsOf = remembered((layout: Layout): Array<Cut> =>
  clippable(layout).flatMap((run) => {
    const { shown, losses } = sightOf(layout, run)
    const real = losses.filter((loss) => matters(loss, run))
    // One for each direction, and by choice one that goes through letters.
    return (["x", "y"] as const).flatMap((axis) => {
      const along = real.filter((loss) => loss.axis === axis)
      const loss = along.find(({ isThrough }) => isThrough) ?? along[0]
      return loss ? [{ ...loss, run, isShown: shown.length > 0 }] : []
    })
  }),
)

export function uncutOf(layout: Layout): Uncut {
  const cuts = cutsOf(layout)
  const whole = layout.runs.filter((run) => sightOf(layout, run).shown.length > 0).map(({ node }) => node)
  const texts = new Set(whole)
  for (const { run } of cuts) texts.delete(run.node)
  return { texts, ports: new Set(cuts.map(({ port }) => port.placed?.element)) }
}

const namesOf = ({ element }: Placed): string =>
  ["class", "id", "aria-roledescription"].map((name) => attribute(element, name)).join(" ")

const isInCarousel = (placed: Placed | undefined, wrappers = WRAPPERS): boolean =>
  placed !== undefined && (SLIDING.test(namesOf(placed)) || (wrappers > 0 && isInCarousel(placed.parent, wrappers - 1)))

function slides(placed: Placed): boolean {
  const { element, style } = placed
  const isNamed = SLIDING.test(namesOf(placed)) || /scroll/i.test(namesOf(placed))
  const isShifted = style.transform !== "none" || style.translate !== "none" || style.animationName !== "none"
  return isShifted || isNamed || matches(element, "marquee") || read(element, "scrollLeft") !== 0
}

const transitionsOf = ({ style }: Placed): string => (style.transitionDuration === "0s" ? "" : style.transitionProperty)

/** A control that may show the rest: in the box, or beside it. */
const unfolds = remembered(({ placed }: Port): boolean => {
  if (!placed?.parent) return false
  const { element, style } = placed
  if (style.maskImage !== "none" || matches(element, "[aria-expanded=false], [aria-expanded=false] *")) return true
  const mayGrow = style.maxHeight !== "none" || /height|all/.test(transitionsOf(placed))
  const controls = mayGrow
    ? "button, summary, label, [role=button], [aria-expanded], a[href^='#']"
    : ":scope > [aria-expanded=false], :scope > * > [aria-expanded=false]"
  return Element.prototype.querySelector.call(placed.parent.element, controls) !== null
})

/** Why the text may be cut on purpose, with a way to the rest, as a clause. */
export function excuseFor({ run, port, axis }: Cut): string | undefined {
  const isUpToPort = (test: (placed: Placed) => boolean): boolean => {
    const found = closest(run.holder, (each) => each === port.placed || test(each))
    return found !== undefined && test(found)
  }
  if (isUpToPort(slides) || isInCarousel(port.placed))
    return "it seems to be in something that slides, such as a carousel"
  const widens = port.placed !== undefined && transitionsOf(port.placed).includes("width")
  if (axis === "y" ? unfolds(port) : widens) return "it seems to be in a panel that unfolds"
  const text = run.node.data.trim()
  if (isUpToPort(({ element }) => attribute(element, "title")?.includes(text) === true)) return "a tooltip repeats it"
  if (blockOf(run.holder).style.textOverflow !== "clip" && axis === "x") return "it is styled to be shortened"
  if (isUpToPort((each) => each !== port.placed && each.position === "absolute")) return "it is positioned at the edge"
  return /[\p{L}\p{N}]/u.test(text) ? undefined : "it holds no words"
}

/** The block that holds a cut text, unless the box that cuts it is a component that holds little else. */
export function culpritOf({ run, port: { placed } }: Cut): Placed {
  const isSmall = placed && Element.prototype.getElementsByTagName.call(placed.element, "*").item(30) === null
  return isSmall ? placed : blockOf(run.holder)
}
