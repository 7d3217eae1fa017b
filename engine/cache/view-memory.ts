import * as Effect from "effect/Effect"
import { Run } from "../run/current.ts"
import { Plan } from "../run/plan.ts"
import type { Check, Seen } from "../visit/checks.ts"
import type { Arrival } from "../visit/load.ts"
import type { Heading } from "../visit/log.ts"
import { ifWilling } from "../visit/picture.ts"
import type { Entry } from "./entry.ts"
import { holdsToken, keyOf, maySignIn, reuseOf, type Basis } from "./key.ts"
import { proofOf, type Proof } from "./proof.ts"
import { digestOfLinked, Recording } from "./recording.ts"
import { identityOf } from "./resources.ts"

/** An entry that stands for all of a view's checks. */
export type WholeEntry = Entry & Required<Pick<Entry, "loads">>

export interface Comparison {
  readonly whole?: WholeEntry
  /** For the checks to run through, where the view can be proved at all. */
  readonly recording?: Recording
}

const isWhole = (entry: Entry | undefined): entry is WholeEntry => entry?.loads !== undefined

/** A view that is loaded for one defect's evidence keeps that which it had of others. */
function withExhibitsOf(earlier: ReadonlyArray<Seen>, loads: ReadonlyArray<Seen>): Array<Seen> {
  const taken = new Set(loads.flatMap(({ exhibits }) => exhibits.map(({ defect }) => defect)))
  return loads.map((seen, index) => {
    const kept = earlier[index]?.exhibits.filter(({ defect }) => !taken.has(defect)) ?? []
    return { ...seen, exhibits: [...seen.exhibits, ...kept] }
  })
}

/** What the cache can do for one view. Undefined for a view that is neither reused nor kept. */
export const recall = Effect.fnUntraced(function* (heading: Heading, basis: Basis, checks: ReadonlyArray<Check>) {
  const run = yield* Run
  const { cache, site } = run
  const { explorers, linkedPages } = yield* Plan
  const { planned, setting } = basis
  const [first] = checks
  if (!cache || !setting.user.account.rules.keepsBodies || !first || !reuseOf(first)) return undefined
  if (holdsToken(setting.asked.url, run.secrets) || (planned && maySignIn(planned, run))) return undefined
  const { shelf, refetcher } = cache
  const key = yield* keyOf(cache, heading, basis, checks)
  const entry = yield* Effect.promise(() => shelf.read(key))

  /** What the checks drew on besides the page. */
  async function isRestUnchanged({ later, linked }: Entry): Promise<boolean> {
    if (!(await refetcher.areUnchanged(later))) return false
    const readLinked = linkedPages(heading.user ?? "", setting.limits.view / 2)
    const verdicts = linked.map(
      async ({ url, name, digest }) => digestOfLinked(await readLinked({ url: new URL(url), name }), site) === digest,
    )
    return !(await Promise.all(verdicts)).includes(false)
  }

  function routeOf({ isScriptless, hasCookies, resources }: Proof): Entry["route"] {
    const [page] = resources
    const isPlain =
      isScriptless &&
      !hasCookies &&
      !planned &&
      !explorers.some((each) => each.planned.isPlugin) &&
      resources.every(({ askedWith }) => askedWith)
    // Whether a redirect may be followed is for the tab to say.
    if (!isPlain || page?.body === undefined) return "browser"
    return entry?.resources[0] && identityOf(entry.resources[0]) !== identityOf(page) ? "changed" : "http"
  }

  /** The entry, if it can be proved with no tab. */
  const overHttp = Effect.promise(async (signal): Promise<WholeEntry | undefined> => {
    if (!isWhole(entry) || entry.route !== "http" || cache.isRefreshing) return undefined
    const holds = (await refetcher.isPageUnchanged(entry.resources, signal)) && (await isRestUnchanged(entry))
    return holds ? entry : undefined
  })

  const compare = Effect.fnUntraced(function* ({ tab, unchecked, notes }: Arrival): Effect.fn.Return<Comparison> {
    if (unchecked.length + notes.length > 0) return {}
    const proof = yield* ifWilling(tab, () => proofOf(tab, site, !planned).catch(() => undefined))
    if (!proof) return {}
    const isSame = entry?.proof === proof.digest && !cache.isRefreshing
    if (!isSame || !(yield* Effect.promise(() => isRestUnchanged(entry))))
      return { recording: new Recording(proof, checks, site) }
    if (!isWhole(entry)) return { recording: new Recording(proof, checks, site, entry.answers) }
    // A page that is the same here, and was not over HTTP, is served differently to a browser.
    const isExcused = entry.route === "http" && refetcher.hasMetFault
    const route = entry.route === "changed" || isExcused ? routeOf(proof) : "browser"
    if (route !== entry.route) yield* Effect.promise(() => shelf.write(key, { ...entry, route }))
    return { whole: entry }
  })

  /** For a view that has been `audited`. */
  const keep = Effect.fnUntraced(function* (
    recording: Recording,
    { survey, extra, loads }: Pick<WholeEntry, "survey" | "extra" | "loads">,
  ) {
    const { proof, later, linked, namesHost, answers, isSound, reused } = recording
    if (!isSound || reused.length > 0) return
    const route = routeOf(proof)
    const earlier = (cache.isRefreshing && entry?.proof === proof.digest && entry.loads) || []
    const whole = recording.isWhole && {
      loads: withExhibitsOf(earlier, loads).map((seen) => ({ ...seen, left: [] })),
      extra: route === "browser" ? undefined : extra,
    }
    const { digest, resources } = proof
    const made = { proof: digest, resources, later, linked, namesHost, route, survey, answers, ...whole }
    yield* Effect.promise(() => shelf.write(key, made))
  })

  return { overHttp, compare, keep }
})

/** The entry's loads, with the evidence that this run still lacks, which it then no longer does. */
export function claimLoads({ loads }: WholeEntry, exhibited: Set<string>): Array<Seen> {
  return loads.map((seen) => {
    const exhibits = seen.exhibits.filter(({ defect }) => !exhibited.has(defect))
    for (const { defect } of exhibits) exhibited.add(defect)
    return { ...seen, exhibits }
  })
}
