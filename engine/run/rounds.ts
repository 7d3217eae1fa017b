import * as Effect from "effect/Effect"
import { idOf } from "../ids.ts"
import { stepsOf } from "../recipe/recipe.ts"
import { KnownPages, type KnownPage } from "../site/known-pages.ts"
import { currentRound, startRound } from "../store/runs.ts"
import { enqueue, leadsOf, pagesOfRound, visitIds } from "../store/visits.ts"
import type { Task } from "../visit/task.ts"
import { Run } from "./current.ts"
import { tasksOfJourneys } from "./itinerary.ts"
import { keepPages, recallPages, sealNames } from "./names.ts"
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

/** The first pages of the first rounds illustrate a run, however large it is. */
const LEADING = { rounds: 2, pages: 4 }

const pageTasks = Effect.fnUntraced(function* (round: number, listed: ReadonlyArray<Omit<KnownPage, "id">>) {
  const { id } = yield* Run
  const { bounds, devices } = yield* Plan
  const stored = yield* recallPages
  const known = new KnownPages(stored, bounds)
  for (const page of listed) known.add(page)
  const visited = new Set(yield* pagesOfRound(id, round))
  const due = stored.filter((page) => visited.has(page.id))
  for (const page of due) for (const nearer of known.absorb(page, yield* leadsOf(id, page.id))) due.push(nearer)
  const { pages, expected } = known.take()
  yield* keepPages(known.changed)
  const leading = new Set(round < LEADING.rounds ? pages.slice(0, LEADING.pages).map((page) => page.id) : [])
  const tasks = tasksOf(pages, devices).map((task) =>
    leading.has(task.page ?? "") ? { ...task, isLeading: true } : task,
  )
  return { tasks, expected: expected * devices.size }
})

/** They follow the states that were explored, so that they shift neither the choice of pages nor that of states. */
const revisitTasks = Effect.gen(function* () {
  const { briefing } = yield* Run
  const { bounds, devices } = yield* Plan
  if (briefing.revisits.length === 0) return []
  const known = new KnownPages(yield* recallPages, bounds)
  const pages = yield* takeRevisits(known)
  yield* keepPages(known.changed)
  return tasksOf(pages, devices)
})

/** Journeys may change data, so they come last, and one at a time. */
const journeyTasks = Effect.gen(function* () {
  const { id, recipe, site } = yield* Run
  const { users, devices } = yield* Plan
  const journeys = stepsOf(recipe, "journey")
  const done = journeys.length > 0 ? yield* visitIds(id) : new Set<string>()
  for (const task of tasksOfJourneys(recipe, [...users.keys()], devices, site.addressOf(site.start))) {
    if (!done.has(task.id)) return [task]
  }
  return []
})

/** Queues the next round, once the last is over. False if there is none. Call it within a transaction. */
export const queueNextRound = Effect.fnUntraced(function* (listed: ReadonlyArray<Omit<KnownPage, "id">> = []) {
  const { id, secrets } = yield* Run
  const round = yield* currentRound(id)
  const pages = yield* pageTasks(round, listed)
  const openings = pages.tasks.length > 0 ? [] : yield* openingTasks
  const tasks = [...pages.tasks, ...openings]
  if (tasks.length === 0) tasks.push(...(yield* revisitTasks))
  if (tasks.length === 0) tasks.push(...(yield* journeyTasks))
  yield* startRound(id, round + 1, pages.expected)
  yield* enqueue(
    id,
    round + 1,
    tasks.map((task) => sealNames(secrets, task)),
  )
  return tasks.length > 0
})
