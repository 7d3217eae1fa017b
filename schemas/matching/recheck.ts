import type { Entry, Place } from "../baseline.ts"
import type { View } from "../results.ts"
import { comparable, keyOf, loadedKeyOf, placeOf, stateKeyOf, type Audit } from "./places.ts"

// Whether a run looked for a fault in a view. Only then does its absence mean anything.

export type Recheck =
  | { readonly outcome: "audited" }
  /** `why` is a clause about the view. */
  | { readonly outcome: "gone" | "unchecked"; readonly why: string }

export type Sought = Pick<Entry, "step" | "rule"> & Partial<Pick<Entry, "kind" | "component">>

/** Whether a crawl that reached all that it could no longer meets a link to the page. */
export type IsUnlinked = (place: Pick<Place, "page" | "user">) => boolean

const AUDITED: Recheck = { outcome: "audited" }
const GONE = new Set([404, 410])
const SHORTFALLS = { partial: "was only partly checked", failed: "failed", skipped: "was skipped" } as const

function nameOf({ page, device, user, state }: Place): string {
  const conditions = [device, state && `in the state "${state}"`, user && `as ${user}`].filter(Boolean)
  return `${page} (${conditions.join(", ")})`
}

/** A check that names no rules counts by its step. */
export function rulesRunBy({ rules = [], run }: Pick<Audit, "rules" | "run">): (sought: Sought) => boolean {
  const named = new Set(rules.map(({ step, rule }) => `${step}/${rule}`))
  const naming = new Set(rules.map(({ step }) => step))
  const steps = new Set(run.steps.map(({ name }) => name))
  return ({ step, rule }) => (naming.has(step) ? named.has(`${step}/${rule}`) : steps.has(step))
}

export type Rechecker = (sought: Sought, place: Place) => Recheck

export function rechecker(audit: Audit, isUnlinked?: IsUnlinked): Rechecker {
  const wasRun = rulesRunBy(audit)
  const byKey = Map.groupBy(comparable(audit.views), (view) => keyOf(placeOf(view)))
  const explored = Map.groupBy(
    audit.views.filter((view) => view.explored),
    (view) => stateKeyOf(placeOf(view)),
  )
  const isWhollyExplored = explored.size > 0 && !audit.views.some((view) => view.explored && view.cause === "cap")
  const undecided = new Set(
    audit.defects
      .filter(({ kind }) => kind === "review")
      .flatMap(({ rule, occurrences }) => occurrences.map(({ view, component }) => `${rule}\n${view}\n${component}`)),
  )

  function judge({ step, rule, kind, component }: Sought, place: Place, views: ReadonlyArray<View>): Recheck {
    const unchecked = (what: string): Recheck => ({ outcome: "unchecked", why: `${nameOf(place)} ${what}` })
    for (const { id, status, omitted } of views) {
      if (status !== "audited") return unchecked(SHORTFALLS[status])
      if (omitted?.includes(`${step}/${rule}`)) return unchecked(`was not checked for ${rule}`)
      if (kind === "violation" && undecided.has(`${rule}\n${id}\n${component}`))
        return unchecked("now needs a person to decide it")
    }
    return views.length > 0 ? AUDITED : unchecked("was not audited")
  }

  return (sought, place) => {
    const gone = (what: string): Recheck => ({ outcome: "gone", why: `${place.page} ${what}` })
    const [loaded] = place.by === "journey" ? [] : (byKey.get(loadedKeyOf(place)) ?? [])
    if (GONE.has(loaded?.httpStatus ?? 0)) return gone(`answers ${loaded?.httpStatus}`)
    if (loaded?.cause === "duplicate") return gone("is now the same page as another")
    if (!loaded && place.by !== "journey" && isUnlinked?.(place)) return gone("is no longer linked")
    if (!wasRun(sought)) return { outcome: "unchecked", why: `the rule ${sought.rule} of ${sought.step} was not run` }

    const views = byKey.get(keyOf(place))
    if (views || place.by !== "explorer" || loaded?.status !== "audited") return judge(sought, place, views ?? [])
    // An explorer opens a widget on just one of its pages, which need not be the same one each time.
    const elsewhere = explored.get(stateKeyOf(place))
    if (!elsewhere && isWhollyExplored) return gone(`no longer has the state "${place.state}"`)
    return judge(sought, place, elsewhere ?? [])
  }
}
