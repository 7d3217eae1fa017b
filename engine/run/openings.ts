import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import { byText } from "../../schemas/order.ts"
import type { Opening, Skip } from "../../schemas/step.ts"
import { LOADED } from "../../schemas/vocabulary.ts"
import { idOf } from "../ids.ts"
import { openingsOf, visitIds } from "../store/visits.ts"
import type { Openings, Task } from "../visit/task.ts"
import { Run } from "./current.ts"
import { Plan } from "./plan.ts"

// Which of the openings that the views have shown are tried, where, and under which names.

export interface Widget extends Omit<Openings, "found"> {
  /** The id of its task. */
  readonly id: string
  readonly explorer: number
  readonly opening: Opening
  /** Its place on its page. */
  readonly order: number
  /** How many views have it. */
  readonly views: number
}

const earlier = (a: Widget, b: Widget): number =>
  a.address.length - b.address.length ||
  byText(a.address, b.address) ||
  a.order - b.order ||
  byText(JSON.stringify(a.opening), JSON.stringify(b.opening))

/** Each widget is opened on the page with the shortest address. */
export function gather(widgets: Map<string, Widget>, { found, ...view }: Openings): Map<string, Widget> {
  found.forEach(({ explorer, opening }, order) => {
    const id = idOf(explorer, view.user, view.device, opening.key)
    const known = widgets.get(id)
    const widget = { ...view, id, explorer, opening, order, views: 0 }
    widgets.set(id, { ...(known && earlier(known, widget) <= 0 ? known : widget), views: (known?.views ?? 0) + 1 })
  })
  return widgets
}

/** The families take turns. Within a turn, what most views share comes first. */
function byPromise(widgets: ReadonlyArray<Widget>): Array<Widget> {
  const sorted = widgets.toSorted((a, b) => b.views - a.views || earlier(a, b))
  const families = Map.groupBy(sorted, ({ id, opening }) => opening.family ?? id)
  const turns = new Map(
    families.values().flatMap((family) => family.map((each, index) => [each, index + (each.opening.delay ?? 0)])),
  )
  return sorted.sort((a, b) => (turns.get(a) ?? 0) - (turns.get(b) ?? 0))
}

function unusedName(wanted: string, used: Set<string>): string {
  let name = wanted
  for (let number = 2; used.has(name); number++) name = `${wanted} (${number})`
  used.add(name)
  return name
}

export interface Budget {
  readonly maxStates: number
  /** The ids of the tasks of earlier rounds. */
  readonly tried: ReadonlySet<string>
}

/** The share of what is left of a budget that one round may use, so that what its widgets hold can compete for the rest. */
const ROUND_SHARE = 0.75

/** The widgets for the next round, each with the reason to skip it, if there is one. */
export function spend(widgets: ReadonlyArray<Widget>, { maxStates, tried }: Budget): Array<Widget> {
  const ranked = byPromise(widgets.filter(({ opening }) => !opening.skip))
  const waiting = ranked.filter(({ id }) => !tried.has(id))
  const refused = widgets.filter(({ id, opening }) => opening.skip && !tried.has(id)).sort(earlier)
  const left = maxStates - (ranked.length - waiting.length)
  if (left > 0) return [...waiting.slice(0, waiting.length <= left ? left : Math.ceil(left * ROUND_SHARE)), ...refused]
  const skip: Skip = { cause: "cap", reason: `The cap of ${maxStates} states was reached. Raise maxStates to open it.` }
  return [...waiting.map((widget) => ({ ...widget, opening: { ...widget.opening, skip } })), ...refused]
}

export const openingTasks = Effect.gen(function* () {
  const { id: run } = yield* Run
  const { explorers, states } = yield* Plan
  if (explorers.length === 0) return []
  const widgets = [...(yield* Stream.runFold(openingsOf(run), () => new Map<string, Widget>(), gather)).values()]
  const tried = yield* visitIds(run)
  const budgets = Map.groupBy(widgets, ({ explorer, user, device }) => idOf(explorer, user, device))
  const chosen = [...budgets]
    .sort(([a], [b]) => byText(a, b))
    .flatMap(([, all]) => spend(all, { maxStates: explorers[all[0]?.explorer ?? 0]?.explorer.maxStates ?? 0, tried }))

  const scripted = [LOADED, ...states.map(({ state }) => state.name)]
  const names = new Map<string, string>()
  for (const page of Map.groupBy(widgets, ({ user, device, address }) => idOf(user, device, address)).values()) {
    const used = new Set(scripted)
    for (const { id, opening } of page.sort(earlier)) names.set(id, unusedName(opening.name, used))
  }
  return chosen.map(({ id, user, device, address, explorer, opening: { key, name, data = null, skip } }): Task => {
    const opening = { key, name: names.get(id) ?? name, data } as NonNullable<Task["opening"]>
    return {
      id,
      user,
      device,
      address,
      isNamed: true,
      explorer,
      opening,
      ...(skip && { skip }),
    }
  })
})
