import { familiarityOf, kindOf, shapeOf, tally, type Shape } from "./kind.ts"

export interface Candidate {
  /** The path, sorted query and hash route. Absolute for another origin than the site's. */
  readonly key: string
  readonly depth: number
}

export interface Frontier {
  /** Discovered, and not yet visited. */
  readonly candidates: ReadonlyArray<Candidate>
  /** The keys visited so far. */
  readonly taken: ReadonlyArray<string>
  /** The budget that is left. It may be `Infinity`. */
  readonly remaining: number
  readonly maxPerKind?: number
}

export interface Round {
  /** To visit now, the most novel first. */
  readonly chosen: Array<string>
  /** The candidates that `maxPerKind` rules out for good. */
  readonly overKind: Array<string>
}

/** The budget lasts at least this many rounds, so that pages several links deep get to compete for it. */
const ROUNDS = 6

interface Page extends Candidate, Shape {
  readonly kind: string
  readonly isTaken: boolean
}

interface Ranked {
  readonly page: Page
  /** About how many pages like it come before it. */
  readonly repeats: number
}

function pageOf({ key, depth }: Candidate, isTaken: boolean): Page {
  const shape = shapeOf(key)
  return { key, depth, isTaken, kind: kindOf(shape), ...shape }
}

/** A total order, so that the order of the input cannot matter. Not by locale, which differs between machines. */
function plainestFirst(a: Page, b: Page): number {
  return (
    a.depth - b.depth ||
    a.parameters.length - b.parameters.length ||
    a.key.length - b.key.length ||
    (a.key < b.key ? -1 : 1)
  )
}

/** The pages of one route, with each set of parameters once before any comes twice. */
function inTurns(pages: ReadonlyArray<Page>): Array<Page> {
  const before = tally()
  return pages
    .map((page) => ({ page, turn: before(page.parameters.join("&")) }))
    .sort((a, b) => Number(b.page.isTaken) - Number(a.page.isTaken) || a.turn - b.turn)
    .map(({ page }) => page)
}

function rank({ candidates, taken }: Frontier): Array<Ranked> {
  const pages = [
    ...taken.map((key) => pageOf({ key, depth: 0 }, true)).sort(plainestFirst),
    ...candidates.map((candidate) => pageOf(candidate, false)).sort(plainestFirst),
  ]
  const routes = [...Map.groupBy(pages, ({ route }) => route.join("/")).values()]
  const familiarity = familiarityOf(routes.map(([first]) => first?.route ?? []))
  return routes
    .flatMap((route, at) => inTurns(route).map((page, turn) => ({ page, repeats: turn + (familiarity[at] ?? 0) })))
    .sort((a, b) => a.repeats - b.repeats || plainestFirst(a.page, b.page))
}

/**
 * Chooses the pages to visit next: new kinds of page before more of a known kind. It depends on the sets that it is
 * given and not on their order, so a crawl that waits for each round picks the same pages at any concurrency.
 */
export function nextRound(frontier: Frontier): Round {
  const { taken, remaining, maxPerKind = Infinity } = frontier
  const ranked = rank(frontier)
  const size = Math.ceil((taken.length + remaining) / ROUNDS)
  const counts = new Map<string, number>()
  const count = ({ kind }: Page): void => void counts.set(kind, (counts.get(kind) ?? 0) + 1)
  const isFull = ({ kind }: Page): boolean => (counts.get(kind) ?? 0) >= maxPerKind
  for (const { page } of ranked) if (page.isTaken) count(page)

  const chosen: Array<string> = []
  const left: Array<Page> = []
  for (const { page, repeats } of ranked) {
    if (page.isTaken) continue
    // Repeats keep the browser busy, but leave most of the budget for what this round will discover.
    const room = Math.min(remaining, repeats < 1 ? size : size / 2)
    if (chosen.length < room && !isFull(page)) {
      chosen.push(page.key)
      count(page)
    } else {
      left.push(page)
    }
  }
  return { chosen, overKind: left.filter(isFull).map(({ key }) => key) }
}
