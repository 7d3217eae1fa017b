import type { Results, View } from "../../schemas/results.ts"
import { LOADED } from "../../schemas/vocabulary.ts"
import { KnownPages, type Bounds, type KnownPage } from "../site/known-pages.ts"
import type { Site } from "../site/site.ts"
import { headingOf } from "../visit/log.ts"
import { byPlace, withPage } from "./findings.ts"
import { pageTask } from "./rounds.ts"

/** Of the pages that were never visited, so many are listed for each cause. All are counted. */
const MOST_LISTED = 1000

export function coverageOf(views: ReadonlyArray<View>): Results["coverage"] {
  const coverage = { audited: 0, partial: 0, failed: 0, skipped: 0, skippedBy: {} as Record<string, number> }
  for (const { status, cause } of views) {
    coverage[status]++
    if (cause) coverage.skippedBy[cause] = (coverage.skippedBy[cause] ?? 0) + 1
  }
  return coverage
}

/** One skipped view for each page that was heard of and not visited. */
export function unvisitedOf(pages: ReadonlyArray<KnownPage>, bounds: Bounds, device: string): Array<View> {
  return new KnownPages(pages, bounds)
    .leftOut()
    .map((page): View => ({ ...headingOf(pageTask(page, device), LOADED), status: "skipped", ...page.skip }))
    .sort(byPlace)
}

interface Whereabouts {
  readonly site: Site
  readonly pages: ReadonlyArray<KnownPage>
  readonly devices: ReadonlyArray<string>
}

/** The views as the results list them: in order, with absolute addresses and where each was found. */
export function listViews(
  visited: ReadonlyArray<View>,
  unvisited: ReadonlyArray<View>,
  { site, pages, devices }: Whereabouts,
): Array<View> {
  const foundOn = new Map(
    pages.flatMap((page) => devices.map((device) => [headingOf(pageTask(page, device), LOADED).id, page.foundOn])),
  )
  const absolute = (address: string | undefined): string | undefined =>
    address?.startsWith("/") ? site.urlOf(address).href : address
  const listed = [...Map.groupBy(unvisited, ({ cause }) => cause).values()]
    .flatMap((views) => views.slice(0, MOST_LISTED))
    .map((view) => withPage(view, site))
  return [...visited, ...listed].sort(byPlace).map((view): View => {
    const [url = view.url, finalUrl] = [absolute(view.url), absolute(view.finalUrl)]
    return { ...view, url, finalUrl: finalUrl === url ? undefined : finalUrl, foundOn: absolute(foundOn.get(view.id)) }
  })
}
