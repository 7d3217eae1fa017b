import { numeral } from "../../../schemas/count.ts"
import { DEFECTS_AT_ONCE, FIRST_PLACES, type Entry } from "../catalog.ts"
import { elementFrom, required } from "./dom.ts"
import type { Match } from "./search.ts"

const PLACES_AT_ONCE = 100

export interface Draw {
  defect(entry: Entry): string
  places(match: Match, limit: number): string
}

export interface DefectList {
  /** Shows those of the matches that are of this list's group. */
  show(matches: ReadonlyArray<Match>): void
  /** Opens the defect, if it is among those that match. */
  reveal(id: string): void
}

/** Takes over one section's defects. Only those on show are in the document, and only open ones list their places. */
export function defectList(section: HTMLElement, entries: ReadonlyArray<Entry>, draw: Draw): DefectList {
  const list = required(".defects", section)
  const more = required(".more-defects", section)
  const isOwn = ({ card }: Entry): boolean => card.group === section.id
  const own = entries.filter(isOwn)
  const cards = new Map([...list.children].map((card, rank) => [own[rank], card as HTMLDetailsElement]))
  let matches: ReadonlyArray<Match> = []
  let limit = DEFECTS_AT_ONCE

  const cardsOnShow = (): Array<HTMLDetailsElement> => [...list.children] as Array<HTMLDetailsElement>

  function cardOf({ entry }: Match): HTMLDetailsElement {
    const card = cards.get(entry) ?? (elementFrom(draw.defect(entry)) as HTMLDetailsElement)
    cards.set(entry, card)
    return card
  }

  function drawPlaces(card: HTMLDetailsElement, count: number): void {
    const match = matches[cardsOnShow().indexOf(card)]
    if (match) required(".places", card).replaceWith(elementFrom(draw.places(match, count)))
  }

  function drawCards(): void {
    list.replaceChildren(...matches.slice(0, limit).map(cardOf))
    more.hidden = matches.length <= limit
    required(".left", more).textContent = numeral(Math.max(matches.length - limit, 0))
    required(".no-match", section).hidden = matches.length > 0
    const shown = matches.length < own.length ? `${numeral(matches.length)} of ` : ""
    required(".count", section).textContent = shown + numeral(own.length)
  }

  required("button", more).addEventListener("click", () => {
    const next = limit
    limit += DEFECTS_AT_ONCE
    drawCards()
    cardsOnShow()[next]?.querySelector("summary")?.focus()
  })

  // Before the card opens, not on `toggle`, which comes later and would replace rows under the reader's focus.
  list.addEventListener("click", ({ target }) => {
    const card = (target as Element).closest("details")
    if (!card) return
    if (!card.open) return drawPlaces(card, FIRST_PLACES)
    if (!(target as Element).closest(".more-places")) return
    const next = card.querySelectorAll(".place").length
    drawPlaces(card, next + PLACES_AT_ONCE)
    card.querySelectorAll<HTMLElement>(".place")[next]?.focus()
  })

  // Print shows closed cards too.
  window.addEventListener("beforeprint", () => {
    for (const card of cardsOnShow()) if (!card.open) drawPlaces(card, FIRST_PLACES)
  })

  return {
    show(all) {
      matches = all.filter(({ entry }) => isOwn(entry))
      limit = DEFECTS_AT_ONCE
      drawCards()
      for (const card of cardsOnShow()) if (card.open) drawPlaces(card, FIRST_PLACES)
    },
    reveal(id) {
      const card = cardsOnShow()[matches.findIndex(({ entry }) => entry.card.id === id)]
      if (!card) return
      card.open = true
      drawPlaces(card, FIRST_PLACES)
      required("summary", card).focus({ preventScroll: true })
      card.scrollIntoView()
    },
  }
}
