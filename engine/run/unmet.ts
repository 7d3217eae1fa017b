import { pageMatcher } from "../../schemas/page-pattern.ts"
import type { Journey, Remark, View } from "../../schemas/results.ts"
import { stepsOf, type Recipe } from "../recipe/recipe.ts"
import type { KnownPage } from "../site/known-pages.ts"
import type { Site } from "../site/site.ts"
import { journeyName } from "./itinerary.ts"
import type { Variants } from "./plan.ts"
import type { Listing } from "./sources.ts"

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

/** A gap for each source and each explorer whose page patterns left it with nothing to do. */
export function unmetPatterns(
  { inclusions, explorers }: Pick<Listing, "inclusions"> & Pick<Variants, "explorers">,
  pages: ReadonlyArray<KnownPage>,
  site: Site,
): Array<Remark> {
  const missAll = (patterns: ReadonlyArray<string>, among: ReadonlyArray<KnownPage>): boolean =>
    !among.map(({ address }) => site.urlOf(address)).some(pageMatcher(patterns, site.start))
  const visited = pages.filter(({ isTaken }) => isTaken)

  const ofSources = inclusions
    .filter(({ include }) => missAll(include, pages))
    .map(({ step, include }) => ({
      step,
      message: `No page that was found matches ${include.join(" or ")} in \`include\`. Correct the pattern, or name such a page in a "pages" step.`,
    }))
  const ofExplorers = explorers.flatMap(({ planned, explorer: { pages: patterns } }) => {
    if (!patterns || !missAll(patterns, visited)) return []
    const message = `Nothing was explored: no page that was visited matches ${patterns.join(" or ")} in \`pages\`. Correct the pattern, or add a source that finds one.`
    return [{ step: planned.step.name, message }]
  })
  return [...ofSources, ...ofExplorers]
}
