import { byText } from "../../schemas/order.ts"
import type { Skip } from "../../schemas/step.ts"
import { idOf } from "../ids.ts"
import type { Lead, Leads } from "../visit/task.ts"
import { nextRound } from "./frontier.ts"

export interface KnownPage extends Lead {
  readonly id: string
  /** Each user has a crawl of their own, since each sees other links. */
  readonly user: string
  /** The fewest links from a page that a source listed. */
  readonly depth: number
  /** Absent for a page that was asked for by name. */
  readonly foundOn?: string
  /** Whether it counts towards `maxPages`. */
  readonly isCapped: boolean
  readonly isTaken?: true
  /** A judge asked for it once the cap was spent. It has no say in the crawl. */
  readonly isRevisit?: true
  /** The key of the page that its visit ended on. Absent until then, and if it was skipped. */
  readonly shown?: string
}

export interface Bounds {
  readonly maxPages: number
  readonly depth: number
  readonly maxPerKind?: number
}

export const pageId = (user: string, key: string): string => idOf(user, key)

/** Named before discovered, then the nearer; the rest only breaks ties, so that the order of visits cannot. */
const precedence = (a: KnownPage, b: KnownPage): number =>
  a.depth - b.depth || byText(a.foundOn ?? "", b.foundOn ?? "") || byText(a.address, b.address)

/** The pages that a run has heard of, and the choice of those to visit next. The order of hearing makes no difference. */
export class KnownPages {
  readonly #byUser = new Map<string, Map<string, KnownPage>>()
  readonly #changed = new Map<string, KnownPage>()
  readonly #bounds: Bounds

  constructor(pages: ReadonlyArray<KnownPage>, bounds: Bounds) {
    this.#bounds = bounds
    for (const page of pages) this.#of(page.user).set(page.key, page)
  }

  #of(user: string): Map<string, KnownPage> {
    const pages = this.#byUser.get(user) ?? new Map<string, KnownPage>()
    this.#byUser.set(user, pages)
    return pages
  }

  #put(page: KnownPage): void {
    this.#of(page.user).set(page.key, page)
    this.#changed.set(page.id, page)
  }

  get changed(): Array<KnownPage> {
    return [...this.#changed.values()]
  }

  /** True if a page that has been visited turns out to be nearer than was thought, so that its links are too. */
  add(heard: Omit<KnownPage, "id">): boolean {
    const known = this.#of(heard.user).get(heard.key)
    const page = { ...heard, id: known?.id ?? pageId(heard.user, heard.key) }
    if (!known) this.#put(page)
    else if (known.isTaken) {
      if (page.depth >= known.depth) return false
      this.#put({ ...known, depth: page.depth })
      return true
    } else {
      const first = precedence(page, known) < 0 ? page : known
      // One link named "Sign out" rules an address out, whatever the others are named. No link overrules a source.
      const skip = first.depth === 0 ? first.skip : (first.skip ?? known.skip ?? page.skip)
      if (first !== known || skip !== known.skip) this.#put({ ...first, skip })
    }
    return false
  }

  /** Takes in the visits to a page. Returns the visited pages whose own links must be taken in again. */
  absorb({ user, key }: Pick<KnownPage, "user" | "key">, visits: ReadonlyArray<Leads>): Array<KnownPage> {
    const page = this.#of(user).get(key) as KnownPage
    this.#put({ ...page, shown: visits.find((visit) => visit.shown !== undefined)?.shown })
    if (page.isRevisit) return []
    const from = { user, depth: page.depth + 1, foundOn: page.address, isCapped: true }
    const nearer = visits.flatMap(({ links }) => links.filter((link) => this.add({ ...link, ...from })))
    return this.#bounds.depth === Infinity ? [] : nearer.map((link) => this.#of(user).get(link.key) as KnownPage)
  }

  #weigh(user: string): { next: Array<KnownPage>; expected: number; skipOf: (page: KnownPage) => Skip } {
    const { maxPages, depth, maxPerKind } = this.#bounds
    const pages = [...this.#of(user).values()]
    const taken = pages.filter((page) => page.isTaken && !page.isRevisit)
    const shownAt = new Map(taken.map((page) => [page.shown, page.address]))
    const ruleOut = (page: KnownPage): Skip | undefined => {
      if (page.skip) return page.skip
      const twin = shownAt.get(page.key)
      if (twin !== undefined) return { cause: "duplicate", reason: `It was audited as ${twin}, which redirects to it.` }
      if (page.depth <= depth) return undefined
      return { cause: "depth", reason: `It is more than ${depth} links from the start. Raise depth to audit it.` }
    }

    const open = pages.filter((page) => !page.isTaken && !ruleOut(page))
    const named = open.filter((page) => page.foundOn === undefined)
    const candidates = open.filter((page) => page.foundOn !== undefined)
    const spent = new Set(taken.flatMap((page) => (page.isCapped ? (page.shown ?? []) : []))).size
    const remaining = Math.max(0, maxPages - spent)
    // Named pages go first and alone, since their links may be better uses of the cap.
    const { chosen, overKind } =
      named.length > 0
        ? { chosen: named.map((page) => page.key), overKind: [] }
        : nextRound({ candidates, taken: taken.map((page) => page.key), remaining, maxPerKind })

    const isOverKind = new Set(overKind)
    const capOf = ({ key }: KnownPage): string =>
      isOverKind.has(key)
        ? `${maxPerKind} pages of its kind were audited. Raise maxPerKind, or set maxPages, to audit more.`
        : `The cap of ${maxPages} pages was reached. Raise maxPages to audit it.`
    return {
      next: chosen.map((key) => this.#of(user).get(key) as KnownPage),
      expected: Math.max(0, Math.min(remaining, candidates.length - overKind.length) - (chosen.length - named.length)),
      skipOf: (page) => ruleOut(page) ?? { cause: "cap", reason: capOf(page) },
    }
  }

  /** Marks the pages of the next round as taken. `expected` is how many more are known to follow them. */
  take(): { pages: Array<KnownPage>; expected: number } {
    const choices = [...this.#byUser.keys()].sort().map((user) => this.#weigh(user))
    const pages = choices.flatMap(({ next }) => next)
    for (const page of pages) this.#put({ ...page, isTaken: true })
    return { pages, expected: choices.reduce((sum, { expected }) => sum + expected, 0) }
  }

  /** Whether nothing but a cap, or never having been heard of, keeps a page from a visit. */
  isOpen(user: string, key: string): boolean {
    const page = this.#byUser.get(user)?.get(key)
    return !page?.isTaken && !page?.skip
  }

  /** Takes a page beyond the cap. */
  revisit(asked: Pick<KnownPage, "user" | "key" | "address" | "foundOn">): KnownPage {
    const { user, key } = asked
    const known = this.#of(user).get(key) ?? { ...asked, id: pageId(user, key), depth: 0 }
    const page: KnownPage = { ...known, isCapped: false, isTaken: true, isRevisit: true }
    this.#put(page)
    return page
  }

  /** Once the run is over: each page that was not visited, and why. */
  leftOut(): Array<KnownPage & { skip: Skip }> {
    return [...this.#byUser].flatMap(([user, pages]) => {
      const { skipOf } = this.#weigh(user)
      return [...pages.values()].filter((page) => !page.isTaken).map((page) => ({ ...page, skip: skipOf(page) }))
    })
  }
}
