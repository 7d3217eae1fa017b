import {
  attribute,
  boxOf,
  matches,
  parentOf,
  read,
  renderedChildrenOf,
  renderedParentOf,
} from "../../../../schemas/dom.ts"
import type { ElementRef, PageScope } from "../../../../schemas/frame.ts"
import { perRecording, recording, type Recording } from "../../page/recording.ts"
import { nextFrame, rest } from "../../page/rest.ts"
import { isBehindModal } from "../../page/scene.ts"
import { FRAME, idsIn, isShown, kindOf, kindWith, TEXT_FIELD } from "../../page/stops.ts"
import { coveredBy } from "../focus-obscured/applies.ts"
import { styledClassesMaker } from "./styled.ts"

// Every stop: https://www.w3.org/WAI/standards-guidelines/act/rules/oj04fd/proposed/#applicability
// Most show the browser's own ring or a caret, and need no picture. The rest are sorted by all that could draw one.

interface Surroundings {
  /** The ancestors, with their backgrounds. */
  readonly look: string
  /** The nearest that cuts off what overflows it. */
  readonly clipper?: Element
  /** One is cut to a shape. */
  readonly isShaped?: boolean
  /** One handles focus for what it holds, and may choose by any class. */
  readonly delegates?: boolean
}

const notesOf = perRecording(() => ({
  noted: new Set<Element>(),
  inDoubt: new Map<string, Array<Element>>(),
  surroundings: new Map<Element, Surroundings>(),
  styledClassesOf: undefined as ReturnType<typeof styledClassesMaker> | undefined,
}))

const DRAWN_WITH = [
  "outline",
  "outlineOffset",
  "boxShadow",
  "background",
  "color",
  "borderColor",
  "borderWidth",
  "textDecoration",
  "opacity",
  "filter",
  "transform",
  "content",
] as const

/** These can make a stop look at rest as its neighbours do with focus. */
const AT_REST = ["style", "aria-current", "aria-selected", "aria-pressed", "aria-checked", "aria-expanded"]

const isClear = (color: string): boolean => /^rgba\(.*, 0\)$|\/ 0\)$/.test(color)
const isShapedBy = ({ clip, clipPath }: CSSStyleDeclaration): boolean => clip !== "auto" || clipPath !== "none"

function surroundingsWithin(state: Recording, element: Element | undefined): Surroundings {
  if (!element) return { look: "" }
  const { surroundings } = notesOf(state)
  const known = surroundings.get(element)
  if (known) return known
  const outer = surroundingsWithin(state, renderedParentOf(element))
  const style = state.scope.window.getComputedStyle(element)
  const own = {
    look: `${outer.look}>${kindOf(element)} ${style.backgroundColor}`,
    clipper: style.overflow !== "visible" && !matches(element, "html, body") ? element : outer.clipper,
    isShaped: outer.isShaped === true || isShapedBy(style),
    delegates: outer.delegates === true || state.scene.handlers.focus.has(element),
  }
  surroundings.set(element, own)
  return own
}

function showsRingOrCaret({ scope }: Recording, stop: Element, { clipper, isShaped }: Surroundings): boolean {
  const style = scope.window.getComputedStyle(stop)
  if (isShaped || isShapedBy(style) || !isShown(scope, stop)) return false
  const box = boxOf(stop)
  const room = clipper ? boxOf(clipper) : new DOMRect(0, 0, scope.window.innerWidth, scope.window.innerHeight)
  if (box.right <= room.left || box.left >= room.right || box.bottom <= room.top || box.top >= room.bottom) return false
  // https://www.w3.org/WAI/WCAG22/Understanding/focus-visible.html counts a text cursor as an indicator.
  if (matches(stop, `:is(${TEXT_FIELD}):read-write`) && !isClear(style.caretColor)) return true
  const hasRing = style.outlineStyle === "auto" && style.outlineWidth !== "0px" && !isClear(style.outlineColor)
  return hasRing && (room.width > box.width + 4 || room.height > box.height + 4)
}

/** All that could draw an indicator. A field's is often on its label or its neighbour, in a pseudo-element. */
function signatureOf(state: Recording, stop: Element, { look, delegates }: Surroundings): string {
  const { scope, scene } = state
  const drawn = (element: Element, part?: string): Array<string> => {
    const style = scope.window.getComputedStyle(element, part)
    return part && style.content === "none" ? [] : DRAWN_WITH.map((name) => style[name])
  }
  const children = renderedChildrenOf(stop).slice(0, 3)
  const beside = [parentOf(stop), read(stop, "nextElementSibling"), (stop as HTMLInputElement).labels?.[0]]
  const near = [stop, ...children, ...beside].filter((each) => each !== undefined && each !== null)
  const classesOf = delegates
    ? (element: Element): string | null => attribute(element, "class")
    : (notesOf(state).styledClassesOf ??= styledClassesMaker(scope.document))
  return JSON.stringify([
    look,
    near.map((each) => [kindWith(each, classesOf(each)), drawn(each), drawn(each, "::before"), drawn(each, "::after")]),
    AT_REST.map((name) => attribute(stop, name)),
    isShown(scope, stop),
    // A script of its own could draw anything.
    scene.handlers.focus.has(stop) ? notesOf(state).noted.size : 0,
  ])
}

/** Call it while the stop has focus. */
export function noteIndicator(state: Recording, stop: Element): void {
  const { noted, inDoubt } = notesOf(state)
  if (noted.has(stop)) return
  noted.add(stop)
  const surroundings = surroundingsWithin(state, renderedParentOf(stop))
  if (showsRingOrCaret(state, stop, surroundings)) return
  if (matches(stop, `${FRAME}, audio, video`) || isBehindModal(state.scene, stop)) return
  // A menu that opens on focus is a change to the screen, and may stay open for a while after focus has gone.
  const panels = [...(state.scene.hiddenNear.get(stop) ?? []), ...idsIn(stop, "aria-controls")]
  if (panels.some((panel) => state.scene.hidden.has(panel) && isShown(state.scope, panel))) return
  const signature = signatureOf(state, stop, surroundings)
  inDoubt.set(signature, inDoubt.get(signature) ?? [])
  inDoubt.get(signature)?.push(stop)
}

/** The stops whose styles prove nothing, with those that are drawn alike together. */
export const indicatorsInDoubt = (scope: PageScope): Array<Array<ElementRef>> =>
  Array.from(notesOf(recording(scope)).inDoubt.values(), (alike) => alike.map(scope.ref))

const MOVING = "video, canvas, marquee, iframe, img[src*='.gif' i], animate, animateTransform, animateMotion"

export interface Centred {
  readonly isCovered: boolean
  readonly isShown: boolean
  /** Something on the page may change with no key pressed. */
  readonly isLively: boolean
  /** An editor takes keys in a hidden text area, and draws a cursor of its own that blinks. */
  readonly mayBlink: boolean
}

/** The middle of the screen is where no bar hides a stop. */
export async function bringToCentre(scope: PageScope, ref: ElementRef): Promise<Centred> {
  const stop = scope.element(ref)
  stop.scrollIntoView({ behavior: "instant", block: "center", inline: "nearest" })
  // Focus itself may have scrolled. What the page makes of that must not come between two pictures.
  await nextFrame(scope)
  await rest(scope, false)
  return {
    isCovered: coveredBy(scope, stop) !== undefined,
    isShown: isShown(scope, stop),
    isLively: scope.document.querySelector(MOVING) !== null,
    mayBlink: matches(stop, "textarea:read-write"),
  }
}
