import { byText } from "../../schemas/order.ts"
import type { View } from "../../schemas/results.ts"
import { LOADED } from "../../schemas/vocabulary.ts"
import { wallFor } from "../visit/landing.ts"
import type { VisitRecord } from "../visit/task.ts"

// What only the whole run can tell of a visit: that it repeats another, or that it met a wall that looked like a page.

type Landed = VisitRecord & Required<Pick<VisitRecord, "landing">>

export interface Reviewed {
  readonly records: Array<VisitRecord>
  /** For the views of a duplicate, the view that stands for each. */
  readonly twins: Map<string, string>
}

const conditionsOf = ({ views: [view] }: VisitRecord): string => JSON.stringify([view?.user, view?.device])

/** The visit as it stands once its findings are known to be of no use. */
function voided(record: VisitRecord, outcome: Pick<View, "status" | "cause" | "reason">): VisitRecord {
  const views = record.views.filter(({ state }) => outcome.status === "failed" || state === LOADED)
  return { ...record, defects: [], views: views.map((view) => ({ ...view, ...outcome })) }
}

const RETURN_NAME = /^(next|return|redirect|continue|back|dest|goto|from|ref)/i

/** A login page is one address, whichever page it is to return to. */
function withoutReturn(address: string): string {
  const [route, query] = address.split("?", 2)
  const kept = [...new URLSearchParams(query)].filter(
    ([name, value]) => !RETURN_NAME.test(name) && !value.includes("/"),
  )
  return JSON.stringify([route, kept])
}

/** The visits that were served a login form which other addresses serve too, as they stand once that is known. */
function wallsAmong(landed: ReadonlyArray<Landed>): Map<VisitRecord, VisitRecord> {
  const withForm = landed.filter(({ landing }) => landing.loginForm !== undefined)
  const groups = Map.groupBy(withForm, (record) => conditionsOf(record) + record.landing.loginForm)
  const walled = [...groups.values()]
    .filter((group) => new Set(group.map(({ landing }) => withoutReturn(landing.shown))).size > 1)
    .flat()
    .filter(({ landing }) => !landing.isLoginPage)
  return new Map(
    walled.map((record) => {
      const { skip, reason } = wallFor(record.landing, "the same login form is served at several addresses")
      return [record, voided(record, skip ? { status: "skipped", cause: skip, reason } : { status: "failed", reason })]
    }),
  )
}

/** Of the visits that ended on one page, a named one is kept, or else the one that went straight there. */
function rankOf({ landing }: Landed): number {
  if (landing.isNamed) return 0
  return landing.key === landing.shown ? 1 : 2
}

export function reviewVisits(records: ReadonlyArray<VisitRecord>): Reviewed {
  const landed = records.filter((record): record is Landed => record.landing !== undefined)
  const replaced = wallsAmong(landed)
  const twins = new Map<string, string>()

  const standing = landed.filter((record) => !replaced.has(record))
  for (const group of Map.groupBy(standing, (record) => conditionsOf(record) + record.landing.shown).values()) {
    const [kept, ...others] = group.sort((a, b) => rankOf(a) - rankOf(b) || byText(a.landing.key, b.landing.key))
    const states = new Map(kept?.views.map((view) => [view.state, view.id]))
    for (const record of others) {
      if (record.landing.isNamed || !record.views.every(({ state }) => states.has(state))) continue
      const reason = `It is the same page as ${kept?.views[0]?.url}, which was audited.`
      replaced.set(record, voided(record, { status: "skipped", cause: "duplicate", reason }))
      for (const { id, state } of record.views) twins.set(id, states.get(state) ?? id)
    }
  }
  return { records: records.map((record) => replaced.get(record) ?? record), twins }
}
