import { remembered } from "../../../schemas/remembered.ts"
import type { CheckContext } from "../../../schemas/step.ts"
import { LOADED } from "../../../schemas/vocabulary.ts"
import { prepareToClick } from "../clicking.ts"
import { hasSound, outputOf } from "./output.ts"
import { script, type Subject } from "./recordings.ts"

// The two expectations of https://www.w3.org/WAI/standards-guidelines/act/rules/80f0bf/proposed/

/** In seconds. */
const LONGEST = 3
/** Encoders pad a file, so a clip of three seconds lasts a little longer. */
const PADDING = 0.1
const MOST_TRIED = 3

export type Outcome = "passed" | "failed" | "unsure"

/** After an action, a player with no `autoplay` may have been started on request. */
export const startsUnasked = ({ hasAutoplay }: Subject, { view }: CheckContext): boolean =>
  hasAutoplay || view.state === LOADED

export function byLength(subject: Subject): Outcome {
  const { least, most } = outputOf(subject)
  if (least > LONGEST + PADDING) return "failed"
  const isRepeated = subject.loops && most > 0 && subject.stopped === undefined
  return most > LONGEST + PADDING || isRepeated ? "unsure" : "passed"
}

/** ACT's rules apply only to a player that has `autoplay`, is playing, and has sound and over three seconds of it. */
export const isActTarget = (subject: Subject): boolean =>
  subject.hasAutoplay && !subject.stopped && hasSound(subject) === true && (subject.duration ?? 0) > LONGEST

const trialsIn = remembered((_context: CheckContext) => new Map<string, Promise<boolean>>())

async function tryStoppers({ stoppers, frame, element }: Subject, context: CheckContext): Promise<boolean> {
  const controls = stoppers.filter((stopper) => !context.isDestructive(stopper)).slice(0, MOST_TRIED)
  if (controls.length === 0 || !(await prepareToClick(context))) return false
  return frame.call(script, "isStoppedBy", { media: element, controls: controls.map((each) => each.element) })
}

export async function byControl(subject: Subject, context: CheckContext): Promise<Outcome> {
  if (subject.hasControls) return "passed"
  if (!subject.mayBeControlled) return "failed"
  const trials = trialsIn(context)
  const key = JSON.stringify(subject.element)
  const trial = trials.get(key) ?? tryStoppers(subject, context)
  trials.set(key, trial)
  return (await trial) ? "passed" : "unsure"
}

export function lengthOf(subject: Subject): { text: string; measured: { seconds: number } } {
  const { least, most } = outputOf(subject)
  const seconds = Math.round(least)
  return { text: `${most > least ? "at least" : "about"} ${seconds} seconds`, measured: { seconds } }
}
