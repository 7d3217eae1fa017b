import { numeral } from "../../../schemas/count.ts"
import { IMPACTS } from "../../../schemas/vocabulary.ts"
import type { Catalog, Entry, Setting } from "../catalog.ts"
import type { Guide } from "../guide.ts"
import { BEST_PRACTICE, criteriaOf } from "./search.ts"

export interface Choice {
  readonly value: string
  readonly label: string
}

/** What each filter offers: only values that occur, each with its number of defects. */
export function choicesOf({ entries, guides, pages, settings }: Catalog): Record<string, Array<Choice>> {
  const { compare } = new Intl.Collator("en", { numeric: true })
  const criteria = new Map(guides.flatMap((guide) => guide.criteria.map(({ number, label }) => [number, label])))
  criteria.set(BEST_PRACTICE, "Best practice")
  const guideOf = (entry: Entry): Guide => guides[entry.guide] as Guide

  function tally(
    valuesOf: (entry: Entry) => Array<string>,
    labelOf?: (value: string) => string | undefined,
  ): Array<Choice> {
    const counts = new Map<string, number>()
    for (const entry of entries) {
      for (const value of new Set(valuesOf(entry))) counts.set(value, (counts.get(value) ?? 0) + 1)
    }
    return [...counts]
      .map(([value, count]) => ({ value, label: `${labelOf?.(value) ?? value} (${numeral(count)})` }))
      .sort((a, b) => compare(a.label, b.label))
  }

  const settingsOf = ({ places }: Entry): Array<Setting> =>
    [...new Set(places.map(([, setting]) => setting))].map((index) => settings[index] as Setting)
  const variants = (key: "device" | "user" | "state"): Array<Choice> =>
    tally((entry) => settingsOf(entry).flatMap((setting) => setting.variants.flatMap((variant) => variant[key] ?? [])))
  const inOrder = (values: ReadonlyArray<string>, choices: Array<Choice>): Array<Choice> =>
    values.flatMap((wanted) => choices.filter(({ value }) => value === wanted))

  const standings = tally((entry) => settingsOf(entry).map(({ standing }) => standing))
  const impacts = tally(({ card }) => [card.impact])
  return {
    standing: inOrder(["new", "open", "known", "unscripted", "waived"], standings),
    impact: inOrder(IMPACTS.toReversed(), impacts),
    device: variants("device"),
    user: variants("user"),
    state: variants("state"),
    rule: tally((entry) => [guideOf(entry).rule]),
    criterion: tally(
      (entry) => criteriaOf(guideOf(entry)),
      (number) => criteria.get(number),
    ),
    page: tally(
      ({ places }) => places.map(([page]) => String(page)),
      (page) => pages[Number(page)]?.label,
    ),
  }
}
