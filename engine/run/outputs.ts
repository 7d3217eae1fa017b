import * as Effect from "effect/Effect"
import path from "node:path"
import type { Results } from "../../schemas/results.ts"
import type { MessageContext } from "../../schemas/step/output.ts"
import { callStep } from "../calls/call.ts"
import type { CurbcutError } from "../errors.ts"
import { cannotWrite, isOutOfSpace, writeWhole } from "../files.ts"
import { readSource } from "../history/context.ts"
import { postTo } from "../network/post.ts"
import { stepsOf, type Recipe } from "../recipe/recipe.ts"
import { withoutCredentials } from "../site/address.ts"
import { loadFiles } from "../store/evidence.ts"
import { Run } from "./current.ts"
import { memoryIn } from "./memory.ts"
import { RESULTS } from "./out-folder.ts"

const inFolder = <A>(out: string, act: () => Promise<A>): Effect.Effect<A, CurbcutError> =>
  Effect.tryPromise({ try: act, catch: (cause) => cannotWrite(out, cause) })

function inside(out: string, file: string): string {
  const target = path.resolve(out, file)
  if (!target.startsWith(path.resolve(out) + path.sep)) throw new Error(`${file} lies outside the output folder`)
  return target
}

/** The names may come from a store that others write to. */
export const writeInto = (
  out: string,
  files: Iterable<readonly [name: string, content: string | Uint8Array]>,
): Effect.Effect<void, CurbcutError> =>
  Effect.forEach(files, ([name, content]) => inFolder(out, async () => writeWhole(inside(out, name), content)), {
    concurrency: 8,
    discard: true,
  })

export function messagingOf(recipe: Recipe, step: string, stateFolder: string): Omit<MessageContext, "results"> {
  const { name, site, network, limits } = recipe
  // As it was asked for. The results name where it redirects to, which a site that is down does not tell.
  const place =
    "url" in site ? withoutCredentials(new URL(site.url)).href : path.relative(stateFolder, site.root) + site.start
  return {
    post: (post, signal) =>
      recipe.isPowerless
        ? Promise.reject(new Error("no person has allowed the recipe"))
        : postTo(post, { ca: network.ca, env: process.env, retries: limits.retries }, signal),
    memory: (key) => memoryIn(stateFolder, step, JSON.stringify([key, name, place])),
  }
}

/** Writes the evidence, runs the output steps, and writes results.json last, so that it tells of any that failed. */
export const writeOutputs = Effect.fnUntraced(function* (out: string, judged: Results, stateFolder: string) {
  const { id, recipe } = yield* Run
  const evidence = yield* loadFiles(id)
  const files: Array<string> = []
  let noRoom: unknown
  const write = async (file: string, content: string | Uint8Array): Promise<void> => {
    const target = inside(out, file)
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
      ...messagingOf(recipe, planned.step.name, stateFolder),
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
