import { counted } from "../../schemas/count.ts"
import type { Journey, Move, Results, View } from "../../schemas/results.ts"
import { describeAction } from "./actions.ts"
import { addressOf } from "./address.ts"
import { variantOf } from "./coverage.ts"

export const OPINION = "A model's opinion. It is not verified, is no defect, and never fails the gate."

/** Such as "desktop as admin, attempt 2". */
export const conditionsOfJourney = (journey: Journey): string =>
  variantOf(journey) + (journey.attempt === undefined ? "" : `, attempt ${journey.attempt}`)

export const titleOf = (journey: Journey): string => `${journey.name} on ${conditionsOfJourney(journey)}`

/** What a persona's journey took, such as "4 steps, ollama/qwen3, 4 calls, 5,120 tokens". */
export function costOf({ moves, model, usage, successRate }: Journey): string | undefined {
  const parts = [
    moves && counted(moves.length - 1, "step"),
    model,
    usage && `${counted(usage.calls, "call")}, ${counted(usage.inputTokens + usage.outputTokens, "token")}`,
    successRate && `achieved in ${successRate.achieved} of ${counted(successRate.of, "attempt")}`,
  ]
  return parts.filter(Boolean).join(", ") || undefined
}

export const stageOf = ({ state, journey }: View): string => state.replace(`${journey}: `, "")

/** The checks that were not run on some views, such as "keyboard, visual". */
export const sparedIn = (views: ReadonlyArray<View>): string =>
  [...new Set(views.flatMap(({ spared = [] }) => spared))].join(", ")

/** What a journey left unchecked, and what to do about it. */
export function sparingOf(journey: Journey, results: Results): string | undefined {
  const views = results.views.filter(({ id, spared }) => spared && journey.views.includes(id))
  if (views.length === 0) return undefined
  const stages = journey.unscripted
    ? counted(views.length, "step")
    : views.map((view) => `"${stageOf(view)}"`).join(", ")
  return `Not run at ${stages}, so as not to disturb the journey: ${sparedIn(views)}. A "state" step checks such a state in full.`
}

export const deedOf = ({ actions, summary = "" }: Move): string => actions.map(describeAction).join(". ") || summary

export interface Opinion {
  readonly text: string
  /** The persona, and the page that it was shown. */
  readonly by: string
  readonly url: string
  readonly page: string
}

/** What the personas remarked on, once for each persona and page. */
export function opinionsOf({ journeys, run }: Results): Array<Opinion> {
  const all = journeys.flatMap(({ name, observations = [], moves = [] }) =>
    observations.map(({ text, move }): Opinion => {
      const url = moves[move]?.url ?? ""
      return { text, by: name, url, page: addressOf(url, run).label }
    }),
  )
  return [...new Map(all.map((opinion) => [JSON.stringify(opinion), opinion])).values()]
}
