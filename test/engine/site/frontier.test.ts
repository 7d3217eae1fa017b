import * as fc from "fast-check"
import { expect, test } from "vitest"
import { nextRound } from "../../../engine/site/frontier.ts"
import { kindOf, shapeOf } from "../../../engine/site/kind.ts"

const range = (count, make) => Array.from({ length: count }, (_, at) => make(at))
/** Names that differ in letters alone. */
const word = (number) => String(number).replaceAll(/\d/g, (digit) => "ghjklmnpqr"[digit])

/** Crawls a site that is a function from a page to its links, as the engine does. */
function crawl(linksOf, maxPages, maxPerKind) {
  const depths = new Map([["/", 0]])
  const taken = new Set()
  const rounds = []
  let round = { chosen: ["/"] }
  while (round.chosen.length > 0) {
    rounds.push(round.chosen)
    for (const key of round.chosen) {
      taken.add(key)
      for (const link of linksOf(key) ?? []) if (!depths.has(link)) depths.set(link, depths.get(key) + 1)
    }
    const candidates = [...depths].filter(([key]) => !taken.has(key)).map(([key, depth]) => ({ key, depth }))
    round = nextRound({ candidates, taken: [...taken], remaining: maxPages - taken.size, maxPerKind })
  }
  return { taken: [...taken], rounds, overKind: round.overKind }
}

const CHAIN = { "/about": ["/team"], "/team": ["/jobs"], "/jobs": ["/apply"] }
const TRAPS = {
  filters: (key) => range(10, (at) => `${key.includes("?") ? `${key}&` : "/shop?"}${word(at)}=1`),
  "a calendar": (key) => range(3, (at) => `/calendar/${Number(key.slice(10)) * 3 + at + 1}`),
  "a long list": () => range(500, (at) => `/products/${word(at)}`),
  "a short list of titles": () => range(25, (at) => `/blog/all-about-${word(at)}`),
  "many owners": () => range(200, (at) => `/${word(at)}/${word(at + 1)}/issues/${at}`),
  "a relative link": (key) => [`${key.replace(/\/$/, "")}/more`],
}

test.for(Object.keys(TRAPS))("a page four links deep is reached in 25 pages, beside %s", (trap) => {
  const { taken } = crawl((key) => CHAIN[key] ?? [...TRAPS[trap](key), "/about"], 25)
  expect(taken).toContain("/apply")
  expect(taken).toHaveLength(25)
})

test("each section of an application is seen under one owner before all are seen under another", () => {
  const sections = ["code", "issues", "pulls", "wiki", "labels", "releases", "branches", "settings"]
  const projects = range(20, (at) => `/${word(at)}/${word(at + 50)}`)
  const { taken } = crawl((key) => {
    if (key === "/") return projects
    if (projects.includes(key)) return sections.map((section) => `${key}/${section}`)
    if (/(issues|pulls)$/.test(key)) return range(30, (at) => [`${key}/${at}`, `${key}?label=${at}`]).flat()
    return /pulls\/\d+$/.test(key) ? [`${key}/files`] : []
  }, 60)
  const tails = taken.map((key) => key.split("/").slice(3).join("/").replace(/\d+/, "N"))
  expect(tails).toEqual(expect.arrayContaining([...sections, "issues/N", "pulls/N", "pulls/N/files"]))
})

test("a manual with distinct names is crawled whole, in few rounds, under the default caps", () => {
  const pages = [...range(800, (at) => `/${word(at)}.html`), ...range(300, (at) => `/releases/1.${at}.html`)]
  const { taken, rounds } = crawl((key) => (key === "/" ? pages : []), 2000, 100)
  expect(taken).toHaveLength(1101)
  expect(rounds.length).toBeLessThan(10)
})

test.for(["filters", "a calendar", "a relative link"])("the cap on a kind ends the crawl of %s", (trap) => {
  const { taken, overKind } = crawl(TRAPS[trap], Infinity, 20)
  expect(taken.length).toBeLessThan(35)
  expect(overKind).not.toEqual([])
})

test("with no budget to guard, one round takes 100,000 candidates", { timeout: 60_000 }, () => {
  const candidates = range(100_000, (at) => ({ key: at % 2 ? `/p/${word(at)}` : `/s?q=${at}`, depth: 1 }))
  expect(nextRound({ candidates, taken: [], remaining: Infinity }).chosen).toHaveLength(100_000)
})

const key = fc
  .tuple(
    fc.array(fc.constantFrom("a", "b", "issues", "7", "12", "x.html"), { maxLength: 4 }),
    fc.constantFrom("", "?a=1", "?a=2", "?b=1", "?a=1&b=2", "#/c"),
  )
  .map(([segments, rest]) => `/${segments.join("/")}${rest}`)

const frontier = fc
  .record({
    pages: fc.uniqueArray(fc.record({ key, depth: fc.nat(3), isTaken: fc.boolean(), order: fc.nat() }), {
      selector: (page) => page.key,
      size: "medium",
    }),
    remaining: fc.oneof(fc.nat(40), fc.constant(Infinity)),
    maxPerKind: fc.option(fc.integer({ min: 1, max: 3 }), { nil: undefined }),
  })
  .map(({ pages, ...caps }) => {
    const of = (list) => ({
      candidates: list.filter((page) => !page.isTaken),
      taken: list.filter((page) => page.isTaken).map((page) => page.key),
      ...caps,
    })
    return [of(pages), of(pages.toSorted((a, b) => a.order - b.order))]
  })

test("the order of the candidates and of the visited pages makes no difference", async () => {
  const property = fc.property(frontier, ([one, shuffled]) => {
    expect(nextRound(shuffled)).toEqual(nextRound(one))
  })
  await fc.assert(property, { seed: 1 })
})

test("a round keeps to both caps, and is empty only when they leave nothing", async () => {
  const property = fc.property(frontier, ([given]) => {
    const { candidates, taken, remaining, maxPerKind = Infinity } = given
    const { chosen, overKind } = nextRound(given)
    const like = (page) => [...taken, ...chosen].filter((other) => kindOf(shapeOf(other)) === kindOf(shapeOf(page)))
    expect(chosen.length).toBeLessThanOrEqual(remaining)
    expect(chosen.filter((page) => taken.includes(page) || like(page).length > maxPerKind)).toEqual([])
    expect(overKind.filter((page) => chosen.includes(page) || like(page).length < maxPerKind)).toEqual([])
    expect(chosen.length === 0).toBe(remaining === 0 || overKind.length === candidates.length)
  })
  await fc.assert(property, { seed: 2 })
})
