import { numeral } from "../../schemas/count.ts"
import type { View } from "../../schemas/results.ts"
import type { Address } from "../digest/address.ts"
import type { Standing } from "../digest/standing.ts"
import type { Card } from "./card.ts"
import type { Guide } from "./guide.ts"
import type { Pictures } from "./pictures.ts"
import type { Reproduction } from "./reproduction.ts"

// Every defect and occurrence, as data inside the report. The document holds only the first of them as markup, and the
// report's script draws the rest on demand, from the same templates. This file runs on both sides.

/** How many defects of a list are drawn at a time. */
export const DEFECTS_AT_ONCE = 200
/** How many places a defect shows at first. */
export const FIRST_PLACES = 5

/** One element on one page, on all its devices and in all its states. Indexes `pages`, `settings`, then `texts`. */
export type Place = readonly [page: number, setting: number, selector: number, html: number, message: number]

/** The views in which a place is at fault, and how it stands to the baseline in them. */
export interface Setting {
  readonly label: string
  readonly variants: ReadonlyArray<Pick<View, "device" | "user" | "state">>
  readonly standing: Standing
  readonly why: string | undefined
}

export interface Entry {
  readonly card: Card
  /** Indexes `guides`. */
  readonly guide: number
  /** Indexes `reproductions`. */
  readonly reproduction: number | undefined
  /** The example comes first. */
  readonly places: ReadonlyArray<Place>
  readonly pictures?: Pictures
}

export interface Page extends Address {
  readonly title: string | undefined
}

export interface Catalog {
  readonly entries: ReadonlyArray<Entry>
  readonly guides: ReadonlyArray<Guide>
  readonly pages: ReadonlyArray<Page>
  readonly settings: ReadonlyArray<Setting>
  readonly reproductions: ReadonlyArray<Reproduction>
  readonly texts: ReadonlyArray<string>
}

/** What `places.hbs` takes. */
export function placesModel(
  { pages, settings, texts }: Catalog,
  { card, places: all }: Entry,
  places: Entry["places"],
  limit: number,
): object {
  const unlike = (text: number, example?: string): string | undefined =>
    texts[text] === example ? undefined : texts[text]
  const isMixed = new Set(all.map(([, setting]) => settings[setting]?.standing)).size > 1
  return {
    card,
    rows: places.slice(0, limit).map(([page, setting, selector, html, message]) => ({
      page: pages[page],
      variants: settings[setting]?.label,
      status: isMixed ? settings[setting] : undefined,
      selector: texts[selector],
      html: unlike(html, card.html),
      message: unlike(message, card.message),
    })),
    more: places.length > limit ? numeral(places.length - limit) : undefined,
  }
}

/** An element's markup has lost the indent of its first line alone. Its last line shows how deep that was. */
function outdented(html: string): string {
  const indent = /\n([ \t]+)<\/[^\n]*$/.exec(html)?.[1]
  return indent ? html.replaceAll(`\n${indent}`, "\n") : html
}

/** What `defect.hbs` takes. */
export function defectModel(catalog: Catalog, entry: Entry): object {
  const places = placesModel(catalog, entry, entry.places, FIRST_PLACES)
  return {
    ...catalog.guides[entry.guide],
    ...entry.card,
    ...entry.pictures,
    html: outdented(entry.card.html ?? ""),
    reproduction: catalog.reproductions[entry.reproduction ?? -1],
    places,
  }
}
