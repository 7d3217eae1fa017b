import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import type { Blocked } from "../../schemas/results.ts"
import type { Tab } from "../browser/tab.ts"
import type { Block } from "../network/blocks.ts"
import { Run } from "../run/current.ts"
import type { Visited } from "./task.ts"

type Note = (blocks: ReadonlyArray<Block>, view?: string) => void

/** Hears what was blocked in each tab of a visit. */
const Witness = Context.Reference<Note>("curbcut/Witness", { defaultValue: () => () => {} })

/** Notes what was blocked in a tab, as the scope gives it back. */
export const watchBlocks = (tab: Tab): Effect.Effect<void, never, Scope.Scope> =>
  Effect.flatMap(Witness, (note) => Effect.addFinalizer(() => Effect.sync(() => note(tab.asked.takeBlocks()))))

/** What is blocked in the tabs of `effect` belongs to that view. */
export const inView =
  (view: string) =>
  <A, E, R>(effect: Effect.Effect<A, E, R>): Effect.Effect<A, E, R> =>
    Effect.flatMap(Witness, (note) => Effect.provideService(effect, Witness, (blocks) => note(blocks, view)))

/** Puts what was blocked during a visit into its record, which is how it outlasts a resume. */
export const withBlocks = Effect.fnUntraced(function* <E, R>(visit: Effect.Effect<Visited, E, R>) {
  const { gateway } = yield* Run
  const noted: Array<{ readonly block: Block; readonly view: string | undefined }> = []
  const note: Note = (blocks, view) => void noted.push(...blocks.map((block) => ({ block, view })))
  const visited = yield* Effect.provideService(visit, Witness, note)
  // A journey has one tab for all its stages.
  const all = visited.record.views.map(({ id }) => id)
  const blocked: Array<Blocked> = [
    ...noted.map(({ block, view }) => ({ ...block, views: view === undefined ? all : [view] })),
    ...gateway.takeBlocks().map((block) => ({ ...block, views: [] })),
  ]
  return blocked.length === 0 ? visited : { ...visited, record: { ...visited.record, blocked } }
})
