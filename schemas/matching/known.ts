import type { Entry, Place } from "../baseline.ts"
import { faultOf } from "./entries.ts"
import { anatomyOf, ownPartOf, type Specimen } from "./likeness.ts"
import { copiesAt, keyOf, stateKeyOf } from "./places.ts"

/** An entry, ready to be asked how many copies a view may hold. */
export class Known {
  readonly entry: Entry
  readonly specimen: Specimen
  readonly #byView = new Map<string, Place>()
  readonly #mostByPage = new Map<string, number>()
  readonly #most = { anywhere: 0, explored: 0 }

  constructor(entry: Entry) {
    this.entry = entry
    this.specimen = { ...anatomyOf(entry.component), trait: entry.trait }
    for (const place of entry.views) {
      const copies = copiesAt(place)
      this.#byView.set(keyOf(place), place)
      this.#mostByPage.set(place.page, Math.max(copies, this.#mostByPage.get(place.page) ?? 0))
      this.#most.anywhere = Math.max(copies, this.#most.anywhere)
      if (place.by === "explorer") this.#most.explored = Math.max(copies, this.#most.explored)
    }
  }

  /** What the entry says of this very view. */
  at(key: string): Place | undefined {
    return this.#byView.get(key)
  }

  /** As many as the view held; failing that, as its page did; failing that, as any page did. */
  allowance(place: Place, key: string): number {
    const held = this.at(key)
    if (held) return copiesAt(held)
    const onPage = this.#mostByPage.get(place.page)
    if (onPage === undefined) return this.#most.anywhere
    return place.by === "explorer" ? Math.max(onPage, this.#most.explored) : onPage
  }

  isOn(page: string): boolean {
    return this.#mostByPage.has(page)
  }
}

/** The entries of one fault. */
export class KnownFault {
  readonly byComponent = new Map<string, Known>()
  readonly byOwnPart: ReadonlyMap<string, ReadonlyArray<Known>>
  /** The components that an entry's element was seen to have become, on a page where it was before. */
  readonly became = new Map<string, Map<Known, string>>()
  readonly #byView = new Map<string, Set<Known>>()

  /** `states` are those of the run, each by its `stateKeyOf`. */
  constructor(entries: ReadonlyArray<Entry>, states: ReadonlySet<string>) {
    for (const entry of entries) {
      const known = new Known(entry)
      this.byComponent.set(entry.component, known)
      for (const place of entry.views) {
        const key = place.by === "explorer" ? exploredKeyOf(place, states.has(stateKeyOf(place))) : keyOf(place)
        this.#byView.set(key, (this.#byView.get(key) ?? new Set()).add(known))
      }
    }
    this.byOwnPart = Map.groupBy(this.byComponent.values(), ({ entry }) => ownPartOf(entry.component))
  }

  /** The entries whose elements were in this view. An explored state may have been renamed, or found on another page. */
  formerlyIn(place: Place): Array<Known> {
    const keys = place.by === "explorer" ? [exploredKeyOf(place, true), exploredKeyOf(place, false)] : [keyOf(place)]
    return keys.flatMap((key) => [...(this.#byView.get(key) ?? [])])
  }
}

const exploredKeyOf = (place: Place, byName: boolean): string =>
  `explored\n${byName ? stateKeyOf(place) : keyOf({ ...place, state: "" })}`

export function knownFaults(entries: ReadonlyArray<Entry>, states: ReadonlySet<string>): Map<string, KnownFault> {
  return new Map([...Map.groupBy(entries, faultOf)].map(([fault, same]) => [fault, new KnownFault(same, states)]))
}
