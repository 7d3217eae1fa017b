import type { Area } from "../../../schemas/area.ts"
import { ancestryOf, attribute, boxOf, matches, read } from "../../../schemas/dom.ts"
import type { PageScope } from "../../../schemas/frame.ts"

// The ways in which a piece of content is there for people. A patch may take none of them away.

export type Way = "seen" | "heard" | "used"

const LEAST_SIZE = 2
const LEAST_OPACITY = 0.1
const LEAST_FONT_SIZE = 6

export const CONTROLS =
  "a[href], area[href], button, input:not([type=hidden i]), select, textarea, summary, :is(video, audio)[controls], [tabindex]:not([tabindex^='-'])"

const PRESENTATIONAL = "[role=none i], [role=presentation i], img[alt='']:not([aria-label], [aria-labelledby])"

const isSizeable = ({ left, top, right, bottom }: Area): boolean =>
  right - left >= LEAST_SIZE && bottom - top >= LEAST_SIZE

const within = (a: Area, b: Partial<Area>): Area => ({
  left: Math.max(a.left, b.left ?? -Infinity),
  top: Math.max(a.top, b.top ?? -Infinity),
  right: Math.min(a.right, b.right ?? Infinity),
  bottom: Math.min(a.bottom, b.bottom ?? Infinity),
})

/** What an element and its ancestors do to all that is in it. */
interface Inherited {
  readonly opacity: number
  readonly clip: Area
  /** How many of them have a clip, a mask or a filter. What such a one leaves to be seen is not worked out. */
  readonly veils: number
  readonly isMuted: boolean
}

export interface Presence {
  readonly ways: ReadonlySet<Way>
  readonly veils: number
}

/** For one moment of a page. `page` is the area that can be scrolled to, as it was before the patch. */
export function presenceReader({ window, document }: PageScope, page: Area): (node: Element | Text) => Presence {
  const known = new Map<Element, Inherited>()
  const { scrollX: x, scrollY: y } = window
  const clip = { left: page.left - x, right: page.right - x, top: page.top - y, bottom: page.bottom - y }
  const outermost: Inherited = { opacity: 1, clip, veils: 0, isMuted: false }

  function inheritedAt(element: Element, outer: Inherited): Inherited {
    const style = window.getComputedStyle(element)
    const { left, top, right, bottom } = boxOf(element)
    const isBox = element !== document.documentElement && element !== document.body && style.display !== "contents"
    // What a box can scroll to is not lost, unless the box itself is.
    const isLost = !isSizeable(within({ left, top, right, bottom }, outer.clip))
    const clips = (overflow: string): boolean =>
      isBox && overflow !== "visible" && (isLost || /hidden|clip/.test(overflow))
    const scrolls = isBox && !isLost && /auto|scroll/.test(style.overflowX + style.overflowY)
    const around = scrolls ? { left: -Infinity, top: -Infinity, right: Infinity, bottom: Infinity } : outer.clip
    const veils = [style.clip, style.clipPath, style.maskImage, style.filter].filter(
      (each) => !/^(auto|none)$/.test(each),
    )
    return {
      opacity: outer.opacity * Number(style.opacity),
      clip: within(around, {
        ...(clips(style.overflowX) && { left, right }),
        ...(clips(style.overflowY) && { top, bottom }),
      }),
      veils: outer.veils + veils.length,
      isMuted: outer.isMuted || matches(element, "[aria-hidden=true i], [inert]"),
    }
  }

  const inheritedOf = (element: Element): Inherited =>
    known.get(element) ??
    ancestryOf(element).reduceRight((outer, each) => {
      const inherited = known.get(each) ?? inheritedAt(each, outer)
      known.set(each, inherited)
      return inherited
    }, outermost)

  function areaOf(node: Element | Text): Area {
    if (node.nodeType === Node.ELEMENT_NODE) return boxOf(node as Element)
    const range = document.createRange()
    range.selectNodeContents(node)
    return range.getBoundingClientRect()
  }

  function isRendered(element: Element): boolean {
    const boxed = ancestryOf(element).find((each) => window.getComputedStyle(each).display !== "contents")
    return boxed !== undefined && Element.prototype.checkVisibility.call(boxed, { visibilityProperty: true })
  }

  function isLegible(element: Element): boolean {
    const { fontSize, webkitTextFillColor, contentVisibility } = window.getComputedStyle(element)
    const alpha = /(?:^rgba\(.*,|\/)\s*([\d.]+)\)$/.exec(webkitTextFillColor)?.[1] ?? 1
    return parseFloat(fontSize) >= LEAST_FONT_SIZE && Number(alpha) >= LEAST_OPACITY && contentVisibility !== "hidden"
  }

  function isOperable(element: Element): boolean {
    const isTabbable = !attribute(element, "tabindex")?.trim().startsWith("-")
    const isOff = matches(element, ":disabled, [aria-disabled=true i], [readonly]")
    return (
      matches(element, CONTROLS) && isTabbable && !isOff && window.getComputedStyle(element).pointerEvents !== "none"
    )
  }

  return (node) => {
    const isText = node.nodeType === Node.TEXT_NODE
    const root = isText ? (node.getRootNode() as Partial<ShadowRoot>) : undefined
    const element = (isText ? (node.parentElement ?? root?.host) : node) as Element | undefined
    const ways = new Set<Way>()
    if (!element || !read(element, "isConnected") || !isRendered(element)) return { ways, veils: 0 }
    const { opacity, clip: shown, veils, isMuted } = inheritedOf(element)
    if (opacity >= LEAST_OPACITY && isSizeable(within(areaOf(node), shown)) && (!isText || isLegible(element)))
      ways.add("seen")
    if (!isMuted && (isText || !matches(element, PRESENTATIONAL))) ways.add("heard")
    if (!isMuted && !isText && isOperable(element)) ways.add("used")
    return { ways, veils }
  }
}

/** With room below, into which a patch may push the page's end. */
export function pageAreaOf({ window, document }: PageScope): Area {
  const { scrollWidth, scrollHeight, clientWidth } = document.documentElement
  const isLeftward = window.getComputedStyle(document.body ?? document.documentElement).direction === "rtl"
  const left = isLeftward ? clientWidth - scrollWidth : 0
  return { left, right: left + scrollWidth, top: 0, bottom: 2 * scrollHeight }
}
