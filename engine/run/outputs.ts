import * as Effect from "effect/Effect"
import fs from "node:fs/promises"
import path from "node:path"
import type { Results } from "../../schemas/results.ts"
import { callStep } from "../calls/call.ts"
import { CurbcutError, messageOf } from "../errors.ts"
import { writeWhole } from "../files.ts"
import { readSource } from "../history/context.ts"
import { stepsOf } from "../recipe/recipe.ts"
import { loadFiles } from "../store/evidence.ts"
import { Run } from "./current.ts"

export const RESULTS = "results.json"
/** The names that the engine gives to evidence. Whatever else the folder holds is somebody's own. */
const EVIDENCE = /^(view-)?[\da-f]{16}(-image)?\.\w+$/

const inFolder = <A>(out: string, act: () => Promise<A>): Effect.Effect<A, CurbcutError> =>
  Effect.tryPromise({
    try: act,
    catch: (cause) => new CurbcutError({ message: `Cannot write to ${out}: ${messageOf(cause)}`, cause }),
  })

export const writeInto = (
  out: string,
  files: Iterable<readonly [name: string, content: string | Uint8Array]>,
): Effect.Effect<void, CurbcutError> =>
  Effect.forEach(files, ([name, content]) => inFolder(out, () => writeWhole(path.join(out, name), content)), {
    concurrency: 8,
    discard: true,
  })

/** An earlier run's pass must not stand for this one if it is killed. A folder that cannot be made fails now, too. */
export const clearOutputs = (out: string, reports: ReadonlyArray<string>): Effect.Effect<void, CurbcutError> =>
  inFolder(out, async () => {
    await fs.mkdir(out, { recursive: true })
    const names = await fs.readdir(out)
    if (!names.includes(RESULTS)) return
    const evidence = names.includes("evidence") ? await fs.readdir(path.join(out, "evidence")) : []
    const stale = [
      ...reports,
      ...evidence.filter((name) => EVIDENCE.test(name)).map((name) => `evidence/${name}`),
      RESULTS,
    ]
    for (const name of stale) await fs.rm(path.join(out, name), { force: true })
  })

/** Writes the evidence, runs the output steps, and writes results.json last, so that it tells of any that failed. */
export const writeOutputs = Effect.fnUntraced(function* (out: string, judged: Results) {
  const { id, recipe } = yield* Run
  const evidence = yield* loadFiles(id)
  const files: Array<string> = []
  const write = async (file: string, content: string | Uint8Array): Promise<void> => {
    const target = path.resolve(out, file)
    if (!target.startsWith(out + path.sep)) throw new Error(`${file} lies outside the output folder`)
    await writeWhole(target, content)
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
  const json = JSON.stringify(results)
  yield* inFolder(out, () => write(RESULTS, json))
  return { results, json, files }
})
