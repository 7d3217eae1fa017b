// The process that the library starts for one run. It stops when its caller hangs up, or dies.
import { once } from "node:events"
import path from "node:path"
import * as Effect from "effect/Effect"
import { changeOf } from "../engine/cli/baseline-flags.ts"
import { cacheFolderOf } from "../engine/cli/cache-flags.ts"
import { DEFAULT_OUT } from "../engine/cli/flags.ts"
import { restrainHeap } from "../engine/cli/heap.ts"
import { runProcess } from "../engine/cli/process.ts"
import { recipeSource } from "../engine/cli/recipe-file.ts"
import { sharedStoreOf } from "../engine/cli/store-flag.ts"
import { CurbcutError } from "../engine/errors.ts"
import type { RecipeSource } from "../engine/recipe/recipe.ts"
import { startRun } from "../engine/run/run.ts"
import { STATE_FOLDER } from "../engine/store/location.ts"
import { builtIns } from "./built-ins.ts"
import type { Ending, Reply, Request } from "./library/protocol.ts"

const send = (reply: Reply): Promise<unknown> => new Promise((resolve) => process.send?.(reply, resolve))

function sourceOf({ recipe, site }: Request): Effect.Effect<RecipeSource, CurbcutError> {
  if (typeof recipe === "string") return Effect.succeed(recipeSource({ recipe, site }))
  if (typeof recipe === "object" && recipe !== null && !Array.isArray(recipe))
    return Effect.succeed({ inline: site === undefined ? recipe : { ...recipe, site }, folder: process.cwd() })
  const message = "run takes the path of a recipe's file, or an object with version, site and steps."
  return Effect.fail(new CurbcutError({ message }))
}

const runFor = Effect.fnUntraced(function* (request: Request) {
  const { updateBaseline = false, pruneBaseline = false, updateTranscripts = false, noCache = false } = request
  const source = {
    ...(yield* sourceOf(request)),
    change: yield* changeOf({ updateBaseline, pruneBaseline }),
    updatesTranscripts: updateTranscripts,
  }
  return yield* startRun(source, {
    builtIns,
    stateFolder: path.resolve(STATE_FOLDER),
    store: yield* sharedStoreOf(request),
    cacheFolder: cacheFolderOf({ noCache, cacheDir: request.cacheDir }),
    out: path.resolve(request.out ?? DEFAULT_OUT),
    note: request.note,
    formats: request.report,
    onProgress: (progress) => void send({ progress }),
    onNotice: (notice) => void send({ notice }),
  })
})

const answer = Effect.gen(function* () {
  const [message] = yield* Effect.promise(() => once(process, "message"))
  const ending: Ending = yield* Effect.match(runFor(JSON.parse(message as string) as Request), {
    onSuccess: (finished) => ({ finished }),
    onFailure: (error) => ({ failure: error.message, problems: "problems" in error ? error.problems : undefined }),
  })
  yield* Effect.promise(() => send(ending))
})

if (process.connected) {
  restrainHeap()
  process.once("disconnect", () => process.emit("SIGHUP", "SIGHUP"))
  runProcess(answer)
}
