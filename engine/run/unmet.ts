import type { Journey, Remark, View } from "../../schemas/results.ts"
import { stepsOf, type Recipe } from "../recipe/recipe.ts"
import type { KnownPage } from "../site/known-pages.ts"
import { journeyName } from "./itinerary.ts"

// What was asked for and matched nothing, which would otherwise pass unseen.

export function unmetJourneys(recipe: Recipe, journeys: ReadonlyArray<Journey>): Array<Remark> {
  return stepsOf(recipe, "journey")
    .filter((planned) => !journeys.some(({ name }) => name === journeyName(planned)))
    .map((planned) => ({
      step: planned.step.name,
      message: `The journey "${journeyName(planned)}" was not made. Check its devices and users.`,
    }))
}

export function unmetCrawl(pages: ReadonlyArray<KnownPage>, unvisited: ReadonlyArray<View>): Array<Remark> {
  const isLockedOut =
    unvisited.some(({ cause }) => cause === "robots") && !pages.some(({ isTaken, depth }) => isTaken && depth > 0)
  const message = 'robots.txt forbids every link that the crawl met. If the site is yours, set "robots: ignore".'
  return isLockedOut ? [{ message }] : []
}
