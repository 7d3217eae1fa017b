import type { View } from "../../schemas/results.ts"
import { LOADED } from "../../schemas/vocabulary.ts"
import { byText } from "../ids.ts"
import { wall } from "../visit/landing.ts"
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

export function reviewVisits(records: ReadonlyArray<VisitRecord>): Reviewed {
  const landed = records.filter((record): record is Landed => record.landing !== undefined)
  const replaced = new Map<VisitRecord, VisitRecord>()
  const twins = new Map<string, string>()

  const withForm = landed.filter(({ landing }) => landing.loginForm !== undefined)
  for (const group of Map.groupBy(withForm, (record) => conditionsOf(record) + record.landing.loginForm).values()) {
    if (new Set(group.map(({ landing }) => landing.shown.split("?", 1)[0])).size < 2) continue
    const { reason } = wall("the same login form is served at several addresses")
    for (const record of group)
      if (!record.landing.isLoginPage) replaced.set(record, voided(record, { status: "failed", reason }))
  }

  const standing = landed.filter((record) => !replaced.has(record))
  const rank = ({ landing }: Landed): number => (landing.isNamed ? 0 : landing.key === landing.shown ? 1 : 2)
  for (const group of Map.groupBy(standing, (record) => conditionsOf(record) + record.landing.shown).values()) {
    const [kept, ...others] = group.sort((a, b) => rank(a) - rank(b) || byText(a.landing.key, b.landing.key))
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
