import type { Place } from "../baseline.ts"
import { byText } from "../order.ts"
import type { Results, View } from "../results.ts"
import { LOADED } from "../vocabulary.ts"

// A view as a baseline remembers it, free of the site's host and port.

/** What the matcher reads of a run. */
export interface Audit extends Pick<Results, "views" | "defects" | "rules"> {
  readonly run: Pick<Results["run"], "steps">
}

export function placeOf({ page, url, device, user, state, explored, journey }: View): Place {
  return {
    page: page ?? url.replace(/^https?:\/\/[^/]*/, ""),
    device,
    ...(user !== undefined && { user }),
    ...(state !== LOADED && { state }),
    ...(explored && { by: "explorer" }),
    ...(journey !== undefined && { by: "journey" }),
  }
}

/** A persona's path varies from run to run, so nothing is learnt from what its views hold or lack. */
export const comparable = (views: ReadonlyArray<View>): Array<View> => views.filter(({ unscripted }) => !unscripted)

/** The places of the views that can be compared, by id. */
export const placesOf = (views: ReadonlyArray<View>): Map<string, Place> =>
  new Map(comparable(views).map((view) => [view.id, placeOf(view)]))

/** A journey's stage is the same view wherever it ends up, since its address may hold an order's number. */
export const keyOf = ({ page, device, user = "", state = "", by }: Place): string =>
  `${by === "journey" ? "" : page}\n${user}\n${device}\n${state}`

/** The key of the same page as loaded. */
export const loadedKeyOf = ({ page, device, user }: Place): string => keyOf({ page, device, user })

/** The key of the same state on whichever page. */
export const stateKeyOf = (place: Place): string => keyOf({ ...place, page: "" })

export const copiesAt = ({ copies = 1 }: Place): number => copies

export const elementsAt = (place: Place): number => place.elements ?? copiesAt(place)

/** Adds counts to the place of a view, but for those that go without saying. */
export function withCounts(place: Place, copies: number, elements: number): Place {
  return { ...place, ...(copies > 1 && { copies }), ...(elements > copies && { elements }) }
}

export const byPlace = (a: Place, b: Place): number => byText(a.page, b.page) || byText(keyOf(a), keyOf(b))
