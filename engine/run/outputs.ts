import * as Effect from "effect/Effect"
import path from "node:path"
import type { Results } from "../../schemas/results.ts"
import type { Post } from "../../schemas/step/output.ts"
import { callStep } from "../calls/call.ts"
import type { CurbcutError } from "../errors.ts"
import { cannotWrite, isOutOfSpace, writeWhole } from "../files.ts"
import { readSource } from "../history/context.ts"
import { postTo } from "../network/post.ts"
import { stepsOf } from "../recipe/recipe.ts"
import { loadFiles } from "../store/evidence.ts"
import { Run } from "./current.ts"
import { memoryIn } from "./memory.ts"
import { RESULTS } from "./out-folder.ts"

const inFolder = <A>(out: string, act: () => Promise<A>): Effect.Effect<A, CurbcutError> =>
  Effect.tryPromise({ try: act, catch: (cause) => cannotWrite(out, cause) })

export const writeInto = (
  out: string,
  files: Iterable<readonly [name: string, content: string | Uint8Array]>,
): Effect.Effect<void, CurbcutError> =>
  Effect.forEach(files, ([name, content]) => inFolder(out, () => writeWhole(path.join(out, name), content)), {
    concurrency: 8,
    discard: true,
  })

/** Writes the evidence, runs the output steps, and writes results.json last, so that it tells of any that failed. */
export const writeOutputs = Effect.fnUntraced(function* (out: string, judged: Results, stateFolder: string) {
  const { id, recipe } = yield* Run
  const evidence = yield* loadFiles(id)
  const files: Array<string> = []
  let noRoom: unknown
  const write = async (file: string, content: string | Uint8Array): Promise<void> => {
    const target = path.resolve(out, file)
    if (!target.startsWith(out + path.sep)) throw new Error(`${file} lies outside the output folder`)
    await writeWhole(target, content).catch((error: unknown) => {
      if (isOutOfSpace(error)) noRoom = error
      throw error
    })
    files.push(target)
  }

  yield* writeInto(out, evidence)
  let results = judged
  for (const planned of stepsOf(recipe, "output")) {
    const context = {
      results,
      reporters: recipe.reporters,
      evidence: (file: string) => evidence.get(file),
      source: readSource,
      write,
      post: (post: Post, signal: AbortSignal) =>
        postTo(post, { ca: recipe.network.ca, env: process.env, retries: recipe.limits.retries }, signal),
      memory: (key: string) => memoryIn(stateFolder, planned.step.name, key),
    }
    yield* callStep(planned, (base) => planned.step.run(planned.options, { ...base, ...context })).pipe(
      Effect.catch(({ message }) =>
        Effect.sync(() => {
          const status = results.status === "failed" ? "failed" : "incomplete"
          results = { ...results, status, gaps: [...results.gaps, { step: planned.step.name, message }] }
        }),
      ),
    )
  }
  // That is no fault of a step, and the run must stay unfinished for "resume" to write its reports.
  if (noRoom) return yield* cannotWrite(out, noRoom)
  const json = JSON.stringify(results)
  yield* inFolder(out, () => write(RESULTS, json))
  return { results, json, files }
})
