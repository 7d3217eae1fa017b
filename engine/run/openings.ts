import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import { byText, idOf } from "../ids.ts"
import { openingsOf, visitIds } from "../store/visits.ts"
import type { Task } from "../visit/task.ts"
import { Run } from "./current.ts"
import { Plan } from "./plan.ts"

interface Widget {
  readonly task: Task
  /** Its place on its page. */
  readonly order: number
  /** How many views have it. */
  views: number
}

/** Each widget is opened on the page with the shortest address. Those that most pages share are opened first. */
export const openingTasks = Effect.gen(function* () {
  const { id } = yield* Run
  const { explorers } = yield* Plan
  if (explorers.length === 0) return []
  const earlier = (a: Widget, b: Widget): number =>
    a.task.address.length - b.task.address.length ||
    byText(a.task.address, b.task.address) ||
    a.order - b.order ||
    byText(JSON.stringify(a.task.opening), JSON.stringify(b.task.opening))
  const widgets = new Map<string, Widget>()
  yield* Stream.runForEach(openingsOf(id), ({ found, ...view }) =>
    Effect.sync(() =>
      found.forEach(({ explorer, opening }, order) => {
        const task = {
          ...view,
          id: idOf(explorer, view.user, view.device, opening.key),
          isNamed: true,
          explorer,
          opening,
        } as Task
        const known = widgets.get(task.id)
        const widget = { task, order, views: 0 }
        widgets.set(task.id, {
          ...(known && earlier(known, widget) <= 0 ? known : widget),
          views: (known?.views ?? 0) + 1,
        })
      }),
    ),
  )
  const tried = yield* visitIds(id)
  const budgets = Map.groupBy(widgets.values(), ({ task }) => idOf(task.explorer ?? 0, task.user, task.device))
  return [...budgets]
    .sort(([a], [b]) => byText(a, b))
    .flatMap(([, all]) => {
      const fresh = all.filter(({ task }) => !tried.has(task.id)).sort((a, b) => b.views - a.views || earlier(a, b))
      const left = (explorers[all[0]?.task.explorer ?? 0]?.explorer.maxStates ?? 0) - (all.length - fresh.length)
      return fresh.map(({ task }, index) => (index < left ? task : { ...task, isOverBudget: true }))
    })
})
