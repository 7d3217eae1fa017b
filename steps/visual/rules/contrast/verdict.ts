import type { Fault } from "../../../../schemas/rule.ts"
import { contrastOf, hexOf } from "./colour.ts"
import { requiredOf, type Level } from "./levels.ts"
import type { Sample } from "./measure.ts"
import type { Reading } from "./photograph.ts"
import type { Subject } from "./survey.ts"

export type Verdict =
  | { readonly outcome: "passed"; readonly reason: string }
  | { readonly outcome: "faulted"; readonly fault: Fault }
  /** It cannot be seen in this view, so there is nothing to say. */
  | { readonly outcome: "unseen" }

/** Painting rounds each colour by a level or two, and a picture may be scaled differently on another screen. */
const MARGIN = { even: 0.99, varied: 0.95 }

const REASONS = {
  inactive: "The text belongs to a disabled control, which WCAG exempts.",
  ornament: "The characters say nothing in a human language, so the contrast of text does not apply to them.",
  styles: "The text lies on plain colours alone, and has enough contrast with them.",
  pixels: "Measured from the screen's pixels, the text has enough contrast with all that is behind it.",
}

const passed = (reason: keyof typeof REASONS): Verdict => ({ outcome: "passed", reason: REASONS[reason] })

/** WCAG does not round up. */
const rounded = (ratio: number): number => Math.floor(ratio * 100) / 100

function toReview({ element }: Subject, cause: string, message: string, measured?: Fault["measured"]): Verdict {
  return { outcome: "faulted", fault: { kind: "review", element, message, measured, cause, groupBy: "cause" } }
}

function tooLow(subject: Subject, worst: Sample, isEven: boolean, required: number): Verdict {
  const { element, excerpt, meaning, fill } = subject
  const [foreground, background, contrast] = [hexOf(worst.foreground), hexOf(worst.background), rounded(worst.highest)]
  const measured = { foreground, background, contrast, required: `${required}:1` }
  const where = isEven ? "" : " at best, where it is faintest"
  const seen = `The text ${excerpt} has a contrast of ${contrast}:1${where} (${foreground} on ${background}), and needs ${required}:1.`
  if (meaning === "unclear")
    return toReview(
      subject,
      "unclear",
      `${seen} It is exempt if it is decoration, a logo, or part of an inactive control.`,
      measured,
    )
  // The colours of a picture shift with the layout, so they have no part in a defect's identity.
  const grouping: Pick<Fault, "cause" | "groupBy"> = isEven
    ? { cause: `${foreground} on ${background}`, groupBy: "cause" }
    : { cause: `${hexOf(fill.rgb)} on a varied background` }
  return { outcome: "faulted", fault: { kind: "violation", element, message: seen, measured, ...grouping } }
}

function fromPixels(subject: Subject, { samples, gap }: Reading, required: number): Verdict {
  const [worst] = samples.toSorted((a, b) => a.highest - b.highest)
  const isEven = samples.every(
    (each) => each.isEven && hexOf(each.background) === hexOf(worst?.background ?? each.background),
  )
  if (worst && worst.highest < required * MARGIN[isEven ? "even" : "varied"])
    return tooLow(subject, worst, isEven, required)
  if (gap === "unseen")
    return toReview(
      subject,
      gap,
      `The text ${subject.excerpt} is not on a plain colour, and could not be brought up to be measured.`,
    )
  if (!worst) return { outcome: "unseen" }
  const lowest = samples.reduce((least, { usual }) => Math.min(least, usual), Infinity)
  if (lowest >= required) return gap === "veiled" ? { outcome: "unseen" } : passed("pixels")
  const message = `Parts of the text ${subject.excerpt} have a contrast of ${rounded(lowest)}:1, and it needs ${required}:1. See whether it can be read.`
  return toReview(subject, "mixed", message, { contrast: rounded(lowest), required: `${required}:1` })
}

export function verdictOn(subject: Subject, reading: Reading | undefined, level: Level): Verdict {
  const { pair, bar, meaning, excerpt } = subject
  const required = requiredOf(level, subject.isLarge)
  if (bar === "inactive") return passed("inactive")
  if (meaning === "ornament") return passed("ornament")
  if (bar === "live")
    return toReview(subject, bar, `The text ${excerpt} lies on a video or a canvas, whose colours may change.`)
  if (bar === "behind-modal")
    return pair && contrastOf(pair.foreground, pair.background) >= required ? passed("styles") : { outcome: "unseen" }
  if (!pair) return fromPixels(subject, reading ?? { samples: [], gap: "unseen" }, required)
  const ratio = contrastOf(pair.foreground, pair.background)
  if (ratio >= required) return passed("styles")
  // Text in the colour of its background is hidden, and not faint.
  if (hexOf(pair.foreground) === hexOf(pair.background)) return { outcome: "unseen" }
  return tooLow(subject, { ...pair, highest: ratio, usual: ratio, isEven: true }, true, required)
}
