import type { Area } from "../../../../schemas/area.ts"
import { hostOf, matches } from "../../../../schemas/dom.ts"
import type { ElementRef } from "../../../../schemas/frame.ts"
import { fontSizeOf, inkOf, quote, type Layout, type Placed, type Run } from "../../page/layout.ts"
import { sightOf } from "../../page/sight.ts"
import { isBehindModal, isInactive, isLarge, meaningOf, WORDS, type Meaning } from "./applies.ts"
import { groundOf, intrudersOn, isLayered } from "./backdrop.ts"
import { contrastOf, type Colour } from "./colour.ts"
import { requiredOf, type Level } from "./levels.ts"
import { pairOf, possiblePairsOf, type Pair } from "./pairs.ts"
import { colourOf } from "./parse.ts"

export interface Question {
  /** The highest that is asked for. */
  readonly level: Level
  /** The elements that axe has failed, and those that it could not decide. */
  readonly failed: ReadonlyArray<ElementRef>
  readonly undecided: ReadonlyArray<ElementRef>
}

/** The text that stands directly in one element. */
export interface Subject {
  readonly element: ElementRef
  readonly excerpt: string
  readonly isLarge: boolean
  readonly meaning: Meaning
  readonly fill: Colour
  /** Nothing between it and the screen should change its colour. */
  readonly isDirect: boolean
  /** Only its ancestors paint near it, so nothing can veil it. */
  readonly isAlone: boolean
  /** Its colours, where its styles prove them. */
  readonly pair?: Pair
  /** Why its pixels are not to be read. */
  readonly bar?: "inactive" | "behind-modal" | "live"
}

export interface Surveyed {
  /** Those that do not plainly pass, and those that axe has reported. */
  readonly subjects: Array<Subject>
  /** For each subject whose pixels must be read, by its place in `subjects`. */
  readonly unproved: Map<number, ReadonlyArray<Run>>
}

const ownerOf = ({ node, holder }: Run): Element =>
  node.parentElement ?? (node.parentNode && hostOf(node.parentNode)) ?? holder.element

function barOf(layout: Layout, holder: Placed, inks: Array<Area>, intruders: Array<Placed>): Subject["bar"] {
  if (isInactive(layout, holder)) return "inactive"
  if (isBehindModal(layout, holder, inks)) return "behind-modal"
  return intruders.some(({ element }) => matches(element, "video, canvas")) ? "live" : undefined
}

export function survey(layout: Layout, { level, failed, undecided }: Question): Surveyed {
  const { scope } = layout
  const accused = new Set(failed.map(scope.element))
  const doubted = new Set(undecided.map(scope.element))
  const surveyed: Surveyed = { subjects: [], unproved: new Map() }

  for (const [element, all] of Map.groupBy(layout.runs, ownerOf)) {
    const runs = all.filter((run) => sightOf(layout, run).shown.length > 0)
    const holder = runs[0]?.holder
    if (!holder) continue
    const inks = runs.flatMap((run) => sightOf(layout, run).shown).map((line) => inkOf(line, fontSizeOf(holder)))
    const text = runs.map(({ node }) => node.data.trim()).join(" ")
    const isReported = accused.has(element) || doubted.has(element)
    // Axe passes over punctuation, and so does this.
    if (!isReported && !WORDS.test(text)) continue
    const isEnough = ({ foreground, background }: Pair): boolean =>
      contrastOf(foreground, background) >= requiredOf(level, isLarge(holder))
    const ifAllPass = (pairs: Array<Pair>): Pair | undefined => (pairs.every(isEnough) ? pairs[0] : undefined)
    const proved = pairOf(layout, holder, inks) ?? ifAllPass(possiblePairsOf(layout, holder, inks))
    const passes = proved && isEnough(proved)
    if (passes && !isReported) continue
    // Only pixels may overrule axe, and a verdict needs the slower half of the proof.
    const pair = (passes && accused.has(element)) || isLayered(holder, false) ? undefined : proved
    const intruders = pair ? [] : inks.flatMap((ink) => intrudersOn(layout, holder, ink))
    const { opacity, isAltered } = groundOf(holder)
    const subject: Subject = {
      element: scope.ref(element),
      excerpt: quote(text),
      isLarge: isLarge(holder),
      meaning: meaningOf(holder, text),
      fill: colourOf(holder.style.webkitTextFillColor),
      isDirect: opacity === 1 && !isAltered,
      isAlone: intruders.length === 0 && !isLayered(holder, false) && !accused.has(element),
      pair,
      bar: barOf(layout, holder, inks, intruders),
    }
    if (!pair && !subject.bar && subject.meaning !== "ornament") surveyed.unproved.set(surveyed.subjects.length, runs)
    surveyed.subjects.push(subject)
  }
  return surveyed
}
