import * as Effect from "effect/Effect"
import type { Follow, Link, Skip, Source, SourcePage } from "../../schemas/step.ts"
import type { User } from "../access/user.ts"
import * as Answers from "../calls/answers.ts"
import { callStep, StepFault } from "../calls/call.ts"
import { messageOf } from "../errors.ts"
import { makeFetch, type Fetch } from "../network/fetch.ts"
import { stepsOf } from "../recipe/recipe.ts"
import { cleanLink } from "../site/address.ts"
import { isDestructive } from "../site/destructive.ts"
import type { KnownPage } from "../site/known-pages.ts"
import { makeLinkedPages } from "../site/linked-pages.ts"
import type { Site } from "../site/site.ts"
import type { Remarks } from "../store/runs.ts"
import { pagesOfStates } from "./audience.ts"
import { Run } from "./current.ts"
import type { Crawl, Variants } from "./plan.ts"

export interface Listing extends Crawl {
  readonly pages: ReadonlyArray<Omit<KnownPage, "id">>
  readonly remarks: Remarks
  /** The names of the steps that judge links. */
  readonly followers: ReadonlyArray<string>
  /** The page patterns of each step that keeps to some. */
  readonly inclusions: ReadonlyArray<{ readonly step: string; readonly include: ReadonlyArray<string> }>
  readonly rateLimit?: number
}

type Given = Source & { readonly step: string }

const DESTRUCTIVE: Skip = {
  cause: "write",
  reason: 'Its link looks like a sign-out or a change of data. If it is neither, name it in a "pages" step.',
}

const lowest = (values: ReadonlyArray<number | undefined>): number =>
  Math.min(...values.map((value) => value ?? Infinity))

/** A link is followed if any source wants it. */
function judgeOf(
  sources: ReadonlyArray<Given & { follow: Follow }>,
  onFault: (step: string, error: unknown) => void,
): Crawl["judgeLink"] {
  if (sources.length === 0) return undefined
  return (link) => {
    if (isDestructive(link)) return DESTRUCTIVE
    const skips = sources.map(({ step, follow }): Skip | undefined => {
      try {
        return follow.skip?.(link)
      } catch (error) {
        onFault(step, error)
        return { cause: "excluded", reason: `The step "${step}" could not judge it.` }
      }
    })
    return skips.includes(undefined) ? undefined : skips[0]
  }
}

function listed(
  site: Site,
  { url: address, foundOn, skip }: SourcePage,
  isCrawl: boolean,
): Omit<KnownPage, "id" | "user"> {
  const given = site.adopt(new URL(address, site.start))
  // A page that is asked for by name is loaded as it is spelt, anchor and all.
  const url = foundOn === undefined ? given : cleanLink(given)
  const key = site.keyOf(url)
  const source = foundOn === undefined ? undefined : URL.parse(foundOn)
  return {
    key,
    address: site.addressOf(url),
    depth: 0,
    foundOn: source ? site.addressOf(source) : foundOn,
    skip: skip ?? (foundOn !== undefined && isDestructive({ url, name: "" }) ? DESTRUCTIVE : undefined),
    isCapped: foundOn !== undefined || (isCrawl && key === site.keyOf(site.start)),
  }
}

const NOT_FETCHED = "A worker lists no pages."

/**
 * Runs the source steps. Their requests are made as the first user who is no visitor. A worker wants only their rules
 * for links, so it lets none but the `followers` make requests, and a sitemap is read once for the whole run.
 */
export const listingOf = Effect.fnUntraced(function* (
  users: ReadonlyArray<User>,
  states: Variants["states"],
  followers?: ReadonlyArray<string>,
): Effect.fn.Return<Listing, never, Run> {
  const { recipe, site, gateway, pace, gaps } = yield* Run
  const asker = users.find(({ account }) => !account.isVisitor) ?? users[0]
  function fetchAs(name: string | undefined, mayVisit: Site["mayVisit"]): Fetch {
    const user = users.find(({ account }) => account.name === name)
    const asUser = { headersFor: (url: URL) => user?.headersFor(url) ?? {}, onCookies: user?.hear }
    return makeFetch({ gateway, pace, mayVisit, ...asUser, retries: recipe.limits.retries })
  }
  const fetch = fetchAs(asker?.account.name, site.mayVisit)
  const names = users.map(({ account }) => account.name)

  const sources: Array<Given> = yield* Effect.forEach(stepsOf(recipe, "source"), (planned) =>
    callStep(
      planned,
      (context) =>
        planned.step.run(planned.options, {
          ...context,
          fetch: (url) =>
            followers?.includes(planned.step.name) === false
              ? Promise.reject(new Error(NOT_FETCHED))
              : fetch(site.adopt(new URL(url, site.start)), context.signal),
        }),
      { answer: Answers.Source },
    ).pipe(
      Effect.tap(({ pages = [], users: wanted = [], rateLimit }) => {
        if (rateLimit !== undefined) pace.limit(rateLimit)
        const subject = `The step "${planned.step.name}"`
        const stranger = wanted.find((name) => !names.includes(name))
        if (stranger !== undefined)
          return new StepFault({ message: `${subject} names the user "${stranger}", whom no access step defines.` })
        const odd = pages.find(({ url }) => !URL.canParse(url, site.start))
        return odd ? new StepFault({ message: `${subject} listed "${odd.url}", which is no address.` }) : Effect.void
      }),
      Effect.catch(({ message }) => Effect.succeed<Source>({ gaps: [message] })),
      Effect.map((source) => ({ ...source, step: planned.step.name })),
    ),
  )
  if (sources.length === 0) sources.push({ step: "", pages: [{ url: site.start.href }] })
  for (const user of names) {
    const named = sources
      .flatMap(({ pages = [], users: wanted = names }) => (wanted.includes(user) ? pages : []))
      .flatMap(({ url, foundOn }) => (foundOn === undefined ? [site.adopt(new URL(url, site.start))] : []))
    sources.push({ step: "", users: [user], pages: pagesOfStates(states, named, user, site.start) })
  }

  const following = sources.filter((source): source is Given & { follow: Follow } => source.follow !== undefined)
  const maxPerKind = lowest(following.map(({ follow }) => follow.maxPerKind))
  const rateLimit = lowest(sources.map((source) => source.rateLimit))
  const remarksOf = (kind: keyof Remarks): Remarks["gaps"] =>
    sources.flatMap((source) => (source[kind] ?? []).map((message) => ({ step: source.step, message })))
  const judgeLink = judgeOf(following, (step, error) => {
    if (!gaps.some((gap) => gap.step === step))
      gaps.push({ step, message: `The step "${step}" failed on a link: ${messageOf(error)}` })
  })
  const isExcluded = (link: Link): boolean =>
    judgeLink?.(link) !== undefined || sources.some(({ excludes }) => excludes?.(link.url))
  return {
    bounds: {
      maxPages: lowest(sources.map(({ maxPages }) => maxPages)),
      depth: lowest(following.map(({ follow }) => follow.depth)),
      maxPerKind: maxPerKind === Infinity ? undefined : maxPerKind,
    },
    judgeLink,
    linkedPages: makeLinkedPages({ site, fetchAs, isExcluded, readsRobots: judgeLink === undefined }),
    pages: sources.flatMap(({ pages = [], users: wanted = names }) =>
      pages
        .map((page) => listed(site, page, following.length > 0))
        .flatMap((page) => wanted.map((user) => ({ ...page, user }))),
    ),
    followers: following.map(({ step }) => step),
    inclusions: sources.flatMap(({ step, include }) => (include ? [{ step, include }] : [])),
    rateLimit: rateLimit === Infinity ? undefined : rateLimit,
    remarks: { gaps: remarksOf("gaps"), notices: remarksOf("notices") },
  }
})
