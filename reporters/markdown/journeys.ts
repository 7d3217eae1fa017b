import type { Journey, Results } from "../../schemas/results.ts"
import { addressOf } from "../digest/address.ts"
import { costOf, deedOf, sparingOf, titleOf, type Opinion } from "../digest/journeys.ts"
import { snippet, words } from "./sections.ts"

export function journeyItem(journey: Journey, results: Results): string {
  // Why a flow stopped is among what was not audited.
  const facts = [
    ...(journey.unscripted ? [journey.goal, journey.reason, costOf(journey)] : []),
    sparingOf(journey, results),
  ]
  const lines = facts.filter((fact) => fact !== undefined).map((fact) => `  - ${words(fact)}`)
  return [`- **${journey.outcome}** ${words(titleOf(journey))}`, ...lines].join("\n")
}

export function journeyWithMoves(journey: Journey, results: Results): string {
  const moves = (journey.moves ?? []).slice(1).map((move) => {
    const trouble = move.trouble === undefined ? "" : ` · ${words(move.trouble)}`
    return `  1. ${words(deedOf(move))} · ${snippet(addressOf(move.url, results.run).label)}${trouble}`
  })
  return [journeyItem(journey, results), ...moves].join("\n")
}

export const opinionItem = ({ text, by, page }: Opinion): string =>
  `- ${words(text)} · ${words(by)} at ${snippet(page)}`
