import * as Effect from "effect/Effect"
import { untrusted, type Answer } from "../../schemas/answer.ts"
import type { Results } from "../../schemas/results.ts"
import type { Limits, Refused } from "../allow/limits.ts"
import { locateSite } from "../cli/site.ts"
import { Wiring } from "../cli/wiring.ts"
import type { CurbcutError } from "../errors.ts"
import { ifStored } from "../history/listing.ts"
import type { Recipe, RecipeSource } from "../recipe/recipe.ts"
import { startRun } from "../run/run.ts"
import { loadFile } from "../store/evidence.ts"
import { deleteRun } from "../store/history.ts"
import { transaction, withStore } from "../store/store.ts"
import type { Call, Picture, Reply } from "./tool.ts"

const MOST_EVENTS = 3
const MOST_PICTURES = 5
/** In bytes. Clients refuse an answer of more than a few megabytes. */
const LARGEST_PICTURE = 500_000

/** Refuses a site that is out of the limits, before anything is read of it. */
export function checkTarget(typed: string, limits: Limits): Effect.Effect<void, Refused> {
  const { kind, location } = locateSite(typed)
  if (kind !== "address") return limits.checkPath(location)
  // Any other scheme is a mistake that the recipe's own check explains.
  return /^https?:/i.test(location) ? limits.checkAddress(location) : Effect.void
}

/** Hands a recipe that the limits have admitted to the engine. `events` are what a terminal would have shown meanwhile. */
export const audit = Effect.fnUntraced(function* (source: RecipeSource, recipe: Recipe, out: string, call: Call) {
  const { limits, inTurn, onProgress } = call
  const builtIns = yield* (yield* Wiring).builtIns
  let id: string | undefined
  const events = new Set<string>()
  const onNotice = (message: string): void => void events.add(message)
  const run = Effect.flatMap(limits.stateFolder, (stateFolder) => {
    const settings = { builtIns, stateFolder, out, recipe, mayReach: limits.mayReach, onProgress, onNotice }
    // Left in the store, it would be what `curbcut resume` continues, and with no limits.
    const forget = (): Effect.Effect<void> =>
      id === undefined
        ? Effect.void
        : Effect.ignoreCause(ifStored(stateFolder, transaction(deleteRun(id)), Effect.void))
    return startRun(source, { ...settings, onStart: (started) => (id = started) }).pipe(
      Effect.onError(forget),
      Effect.tap(({ results }) => (results.status === "failed" ? forget() : Effect.void)),
    )
  })
  const finished = yield* inTurn(run)
  return {
    ...finished,
    events: events.size > 0 ? [...events].slice(-MOST_EVENTS).map((each) => untrusted(each)) : undefined,
  }
})

/** The answer, with the pictures that it names if they are wanted. */
export const illustrated = Effect.fnUntraced(function* (
  { body, pictures = [] }: Answer,
  { run }: Results,
  limits: Limits,
  isWanted = false,
): Effect.fn.Return<Reply, CurbcutError | Refused> {
  if (!isWanted) return { body }
  const load = Effect.forEach(pictures.slice(0, MOST_PICTURES), (picture) =>
    Effect.map(loadFile(run.id, picture.file), (bytes): Array<Picture> =>
      bytes && bytes.length <= LARGEST_PICTURE ? [{ ...picture, bytes }] : [],
    ),
  )
  const loaded = (yield* withStore(yield* limits.stateFolder)(load)).flat()
  return { body: { ...body, screenshots: loaded.map(({ defect }) => defect) }, pictures: loaded }
})
