import type { Place } from "../baseline.ts"
import type { Occurrence, Row } from "../results.ts"
import { copiesOf } from "./copies.ts"
import { traitOf } from "./entries.ts"
import type { Known, KnownFault } from "./known.ts"
import { anatomyOf, changeBetween, CHANGES, ownPartOf, type Change, type Specimen } from "./likeness.ts"
import { elementsAt, keyOf } from "./places.ts"
import { changed, KNOWN, NEW } from "./reasons.ts"
import { rowKeyOf, RowTally } from "./row-tally.ts"

/** The most entries that one changed element is compared with. It keeps the time linear on a page that was rewritten. */
const MOST_CANDIDATES = 64

interface Copy {
  readonly component: string
  members: ReadonlyArray<Occurrence>
}

export interface Share {
  copies: number
  readonly members: Array<Occurrence>
}

const specimenOf = ({ component, members }: Copy): Specimen => ({ ...anatomyOf(component), trait: traitOf(members) })

/**
 * Pairs the occurrences of one fault in one view with entries, in passes from the surest to the least sure. Each
 * occurrence is paired at most once, and no entry takes more copies than it had.
 */
export class Pairing {
  readonly place: Place
  /** What each entry has taken. */
  readonly shares = new Map<Known, Share>()
  readonly #key: string
  readonly #fault: KnownFault
  readonly #record: (occurrence: Occurrence, known: Known | undefined, why: string) => void
  #left: Array<Copy> = []

  constructor(
    fault: KnownFault,
    place: Place,
    record: (occurrence: Occurrence, known: Known | undefined, why: string) => void,
  ) {
    this.#fault = fault
    this.place = place
    this.#key = keyOf(place)
    this.#record = record
  }

  #spare(known: Known): number {
    return known.allowance(this.place, this.#key) - (this.shares.get(known)?.copies ?? 0)
  }

  #give(known: Known, members: ReadonlyArray<Occurrence>, copies: number, why: string): void {
    const share = this.shares.get(known) ?? { copies: 0, members: [] }
    this.shares.set(known, share)
    share.copies += copies
    for (const member of members) {
      share.members.push(member)
      this.#record(member, known, why)
    }
  }

  #take(known: Known, copy: Copy, why: string): void {
    this.#give(known, copy.members, 1, why)
    copy.members = []
  }

  #stillLeft(): Array<Copy> {
    return (this.#left = this.#left.filter(({ members }) => members.length > 0))
  }

  /** The same component, as far as its copies go. */
  pairSame(occurrences: ReadonlyArray<Occurrence>): void {
    for (const [component, alike] of Map.groupBy(occurrences, (each) => each.component)) {
      const known = this.#fault.byComponent.get(component)
      const why = known?.at(this.#key)
        ? KNOWN.sameView
        : known?.isOn(this.place.page)
          ? KNOWN.samePage
          : KNOWN.otherPage
      for (const members of copiesOf(alike)) {
        if (known && this.#spare(known) > 0) this.#give(known, members, 1, members.length > 1 ? KNOWN.row : why)
        else this.#left.push({ component, members })
      }
    }
  }

  /** An element that has left its entry's place in this view, and a like one that has appeared, are one. */
  pairChanged(): void {
    if (this.#left.length === 0) return
    const vacated = this.#fault.formerlyIn(this.place).filter((known) => this.#spare(known) > 0)
    const byOwn = Map.groupBy(vacated, ({ entry }) => ownPartOf(entry.component))
    const byTag = Map.groupBy(vacated, ({ specimen }) => specimen.own.tag)
    const byMarker = Map.groupBy(
      vacated.flatMap((known) => known.specimen.own.markers.map((marker) => ({ marker, known }))),
      ({ marker }) => marker,
    )
    const options = this.#left.flatMap((copy) => {
      const specimen = specimenOf(copy)
      const candidates = new Set([
        ...(byOwn.get(ownPartOf(copy.component)) ?? []).slice(0, MOST_CANDIDATES),
        ...specimen.own.markers.flatMap((marker) => {
          const bearers = byMarker.get(marker) ?? []
          return bearers.length > MOST_CANDIDATES ? [] : bearers.map(({ known }) => known)
        }),
        ...(byTag.get(specimen.own.tag) ?? []).slice(0, MOST_CANDIDATES),
        ...vacated.slice(0, MOST_CANDIDATES),
      ])
      return [...candidates].flatMap((known) => {
        const change = changeBetween(known.specimen, specimen)
        // A kind of row that the data lacks today has not turned into a further copy in the other rows.
        if (change === "restyled" && known.entry.inList && this.#fault.byComponent.has(copy.component)) return []
        return change ? [{ copy, known, change, doubt: doubtOf(change, known, copy, specimen) }] : []
      })
    })
    for (const { copy, known, change } of options.sort((a, b) => a.doubt - b.doubt)) {
      if (copy.members.length === 0 || this.#spare(known) <= 0) continue
      const why = changed(change, known.entry.component)
      const sources = this.#fault.became.get(copy.component) ?? new Map<Known, string>()
      this.#fault.became.set(copy.component, sources.set(known, why))
      this.#take(known, copy, why)
    }
  }

  /** A change to a template that was seen on one page holds on the others. */
  pairChangedElsewhere(): void {
    for (const copy of this.#stillLeft()) {
      const sources = this.#fault.became.get(copy.component)?.entries()
      const source = sources?.take(MOST_CANDIDATES).find(([known]) => this.#spare(known) > 0)
      if (source) this.#take(source[0], copy, source[1])
    }
  }

  /** On a page that had no such element, a template's ancestors may bear that page's classes, as a post's category. */
  pairOnOtherPage(): void {
    for (const copy of this.#stillLeft()) {
      const anatomy = anatomyOf(copy.component)
      if (anatomy.own.markers.length === 0 || this.#fault.byComponent.has(copy.component)) continue
      const kin = this.#fault.byOwnPart.get(ownPartOf(copy.component)) ?? []
      if (kin.length > MOST_CANDIDATES || kin.some((known) => known.isOn(this.place.page))) continue
      const variants = kin.filter((known) => changeBetween(known.specimen, anatomy) === "restyled")
      // One variant serves the view, or each would lend room for a further copy.
      const source = variants.find((known) => this.shares.has(known)) ?? variants[0]
      if (source && this.#spare(source) > 0) this.#take(source, copy, KNOWN.otherPage)
    }
  }

  /** A row may differ from its known siblings by a class or a wrapper, as long as it holds no more than they do. */
  pairRows(): void {
    if (!this.#stillLeft().some(({ members }) => members.some(({ rows }) => rows))) return
    const tally = new RowTally()
    for (const [known, { members }] of this.shares) for (const member of members) tally.add(known, member)

    for (const copy of this.#left) {
      const anatomy = anatomyOf(copy.component)
      const fits = (known: Known, row: Row): boolean => {
        const change = changeBetween(known.specimen, anatomy)
        return change === "restyled" || (change === "wrapped" && !row.loose)
      }
      copy.members = copy.members.filter((member) => {
        const [known] = (member.rows ?? [])
          .toReversed()
          .flatMap((row) => tally.lackedBy(row, MOST_CANDIDATES).filter((each) => fits(each, row)))
        if (!known) return true
        this.#give(known, [member], 0, KNOWN.row)
        tally.add(known, member)
        return false
      })
    }
  }

  /** Elements that counted as rows count as copies once one of them is wrapped or moved, though none was added. */
  pairRearranged(): void {
    const left = this.#stillLeft().slice(0, MOST_CANDIDATES)
    if (left.length === 0) return
    for (const [known, share] of this.shares) {
      const before = known.at(this.#key)
      const missing = before ? elementsAt(before) - share.members.length : 0
      if (missing <= 0) continue
      const strays = left.filter(
        (copy) =>
          copy.members.length > 0 && !isInEachRow(copy, share) && changeBetween(known.specimen, specimenOf(copy)),
      )
      if (strays.reduce((sum, { members }) => sum + members.length, 0) !== missing) continue
      for (const copy of strays) this.#take(known, copy, KNOWN.rearranged)
    }
  }

  /** The entries for kinds of row that the data lacks today, while the other rows still show the fault. */
  dormant(): Array<Known> {
    const present = this.shares.keys().take(MOST_CANDIDATES).toArray()
    const isVariantOf = (known: Known, other: Known): boolean =>
      ownPartOf(known.entry.component) === ownPartOf(other.entry.component) &&
      ["restyled", "wrapped"].includes(changeBetween(known.specimen, other.specimen) ?? "")
    return this.#fault
      .formerlyIn(this.place)
      .filter((known) => known.entry.inList && !this.shares.has(known))
      .filter((known) => present.some((other) => other.entry.inList && isVariantOf(known, other)))
  }

  /** What is left is new. */
  conclude(): void {
    for (const { component, members } of this.#stillLeft()) {
      const known = this.#fault.byComponent.get(component) ?? this.#fault.became.get(component)?.keys().next().value
      const further = known?.isOn(this.place.page) ? NEW.copyHere : NEW.copyAnywhere
      const why = known ? further(known.allowance(this.place, this.#key)) : NEW.component
      for (const member of members) this.#record(member, undefined, why)
    }
  }
}

/** Orders the ways to pair: by the kind of change, then by whether the element itself is as it was. */
function doubtOf(change: Change, { entry }: Known, { component }: Copy, { trait }: Specimen): number {
  const isRenamed = ownPartOf(entry.component) !== ownPartOf(component)
  return (CHANGES.indexOf(change) + (isRenamed ? 2 : 0)) * 2 + (trait === entry.trait ? 0 : 1)
}

/** Half as many rows with two copies each are as many elements, and no rearrangement. */
function isInEachRow({ members }: Copy, share: Share): boolean {
  const innermost = ({ rows }: Occurrence): string | undefined => rows?.map(rowKeyOf).at(-1)
  const taken = new Set(share.members.map(innermost))
  return members.length > 1 && members.every((member) => member.rows && taken.has(innermost(member)))
}
