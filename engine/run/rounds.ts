import * as Effect from "effect/Effect"
import { idOf } from "../ids.ts"
import { stepsOf } from "../recipe/recipe.ts"
import { KnownPages, type KnownPage } from "../site/known-pages.ts"
import { loadPages, savePages } from "../store/pages.ts"
import { currentRound, startRound } from "../store/runs.ts"
import { enqueue, leadsOf, pagesOfRound, visitIds } from "../store/visits.ts"
import type { Task } from "../visit/task.ts"
import { isFor } from "./audience.ts"
import { Run } from "./current.ts"
import { openingTasks } from "./openings.ts"
import { Plan } from "./plan.ts"
import { takeRevisits } from "./revisits.ts"

// A run goes in rounds, and each is chosen from all that the earlier ones found. So what is audited depends on neither
// the order in which visits end nor on how many run at once.

export const pageTask = ({ id, user, address, foundOn }: KnownPage, device: string): Task => ({
  id: idOf(id, device),
  page: id,
  user,
  device,
  address,
  isNamed: foundOn === undefined,
})

/** By device, so that one lane serves many visits in a row. */
const tasksOf = (pages: ReadonlyArray<KnownPage>, devices: ReadonlyMap<string, unknown>): Array<Task> =>
  [...devices.keys()].flatMap((device) => pages.map((page) => pageTask(page, device)))

const pageTasks = Effect.fnUntraced(function* (round: number, listed: ReadonlyArray<Omit<KnownPage, "id">>) {
  const { id } = yield* Run
  const { bounds, devices } = yield* Plan
  const stored = yield* loadPages(id)
  const known = new KnownPages(stored, bounds)
  for (const page of listed) known.add(page)
  const visited = new Set(yield* pagesOfRound(id, round))
  const due = stored.filter((page) => visited.has(page.id))
  for (const page of due) for (const nearer of known.absorb(page, yield* leadsOf(id, page.id))) due.push(nearer)
  const { pages, expected } = known.take()
  yield* savePages(id, known.changed)
  return { tasks: tasksOf(pages, devices), expected: expected * devices.size }
})

/** They follow the states that were explored, so that they shift neither the choice of pages nor that of states. */
const revisitTasks = Effect.gen(function* () {
  const { id, briefing } = yield* Run
  const { bounds, devices } = yield* Plan
  if (briefing.revisits.length === 0) return []
  const known = new KnownPages(yield* loadPages(id), bounds)
  const pages = yield* takeRevisits(known)
  yield* savePages(id, known.changed)
  return tasksOf(pages, devices)
})

/** Journeys may change data, so they come last, and one at a time. */
const journeyTasks = Effect.gen(function* () {
  const { id, recipe, site } = yield* Run
  const { users, devices } = yield* Plan
  const journeys = stepsOf(recipe, "journey")
  const done = journeys.length > 0 ? yield* visitIds(id) : new Set<string>()
  for (const [journey, planned] of journeys.entries()) {
    for (const user of users.keys()) {
      for (const device of devices.keys()) {
        const task = {
          id: idOf("journey", journey, user, device),
          journey,
          user,
          device,
          address: site.addressOf(site.start),
          isNamed: true,
        }
        if (done.has(task.id)) continue
        if (isFor(planned.step.itinerary?.(planned.options) ?? {}, task)) return [task]
      }
    }
  }
  return []
})

/** Queues the next round, once the last is over. False if there is none. Call it within a transaction. */
export const queueNextRound = Effect.fnUntraced(function* (listed: ReadonlyArray<Omit<KnownPage, "id">> = []) {
  const { id } = yield* Run
  const round = yield* currentRound(id)
  const pages = yield* pageTasks(round, listed)
  const openings = pages.tasks.length > 0 ? [] : yield* openingTasks
  const tasks = [...pages.tasks, ...openings]
  if (tasks.length === 0) tasks.push(...(yield* revisitTasks))
  if (tasks.length === 0) tasks.push(...(yield* journeyTasks))
  yield* startRound(id, round + 1, pages.expected)
  yield* enqueue(id, round + 1, tasks)
  return tasks.length > 0
})
