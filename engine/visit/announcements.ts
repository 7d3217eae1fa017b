import * as Effect from "effect/Effect"
import type { Defect } from "../../schemas/results.ts"
import type { ElementRef } from "../../schemas/frame.ts"
import type { Tab } from "../browser/tab.ts"
import * as Answers from "../calls/answers.ts"
import { callStep, type StepFault } from "../calls/call.ts"
import { stepsOf } from "../recipe/recipe.ts"
import { Run } from "../run/current.ts"
import type { ViewLimits } from "./limits.ts"

/** A finding as a defect of one occurrence. It has no element if its selector matched none. */
export interface Unannounced {
  readonly defect: Defect
  readonly element: ElementRef | undefined
}

/** Gives each occurrence what is heard at its element, by the first of the recipe's checks that can tell. */
export const withAnnouncements = Effect.fnUntraced(function* (
  tab: Tab,
  found: ReadonlyArray<Unannounced>,
  isDisturbed: boolean,
  limits: ViewLimits,
): Effect.fn.Return<Array<Defect>, StepFault, Run> {
  const { recipe } = yield* Run
  const announcer = stepsOf(recipe, "check").find(({ step }) => step.announce !== undefined)
  const located = found.filter((each): each is Unannounced & { element: ElementRef } => each.element !== undefined)
  if (!announcer || located.length === 0) return found.map(({ defect }) => defect)
  const asked = { frame: tab.documents.top, elements: located.map(({ element }) => element), isDisturbed }
  const answers = yield* callStep(
    announcer,
    (context) => announcer.step.announce?.(announcer.options, { ...context, ...asked }),
    { deadline: limits.view, answer: Answers.Announcements },
  )
  const byDefect = new Map(located.map(({ defect }, index) => [defect, answers?.[index]]))
  return found.map(({ defect }) => {
    const answer = byDefect.get(defect)
    if (answer === undefined) return defect
    const heard = { announcement: answer?.phrase ?? null, announcedWithin: answer?.isWithin || undefined }
    return { ...defect, occurrences: defect.occurrences.map((occurrence) => ({ ...occurrence, ...heard })) }
  })
})
