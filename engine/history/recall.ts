import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import fs from "node:fs"
import path from "node:path"
import { Results } from "../../schemas/results.ts"
import { CurbcutError, messageOf } from "../errors.ts"
import { loadFiles } from "../store/evidence.ts"
import { loadResults } from "../store/history.ts"
import { withStore } from "../store/store.ts"
import { chooseRun, isRelative, type Anchor } from "./choose.ts"
import { listRuns } from "./listing.ts"

export const recallRun = Effect.fnUntraced(function* (
  folder: string,
  reference: string,
  anchor: Anchor,
): Effect.fn.Return<Results, CurbcutError> {
  const { id } = yield* chooseRun(yield* listRuns(folder), reference, anchor)
  const results = yield* withStore(folder)(loadResults(id))
  return results ?? (yield* new CurbcutError({ message: `The run ${id} has just been pruned. Choose another.` }))
})

export const recallEvidence = (folder: string, run: string): Effect.Effect<Map<string, Uint8Array>, CurbcutError> =>
  withStore(folder)(loadFiles(run))

/** `target` is a results.json, or the folder that holds one. */
const readResults = Effect.fnUntraced(function* (target: string): Effect.fn.Return<Results, CurbcutError> {
  const refuse = (fault: string): CurbcutError =>
    new CurbcutError({ message: `${target} ${fault}. Give a run's results.json as Curbcut wrote it, in UTF-8.` })
  const data = yield* Effect.try({
    try: (): unknown => {
      const file = fs.statSync(target).isDirectory() ? path.join(target, "results.json") : target
      return JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(fs.readFileSync(file)))
    },
    catch: (cause) => refuse(`cannot be read as JSON: ${messageOf(cause)}`),
  })
  const results = yield* Schema.decodeUnknownEffect(Results)(data).pipe(
    Effect.mapError(({ message }) =>
      refuse(`is not in the results' format 1: ${message.slice(0, 200).replace(/\s+/g, " ")}`),
    ),
  )
  // What a filter left out would pass for resolved.
  return results.filter ? yield* refuse("is filtered, so it holds only a part of its run") : results
})

const isPath = (reference: string): boolean =>
  !isRelative(reference) && (/[./\\]/.test(reference) || fs.existsSync(reference))

/** Two runs, each stored or in a file. Beside a run that is named outright, `latest` and `previous` share its name. */
export const recallPair = Effect.fnUntraced(function* (
  folder: string,
  [first, second]: readonly [string, string],
  name: string | undefined,
  isFile: (reference: string) => boolean = isPath,
): Effect.fn.Return<{ before: Results; after: Results }, CurbcutError> {
  const recall = (reference: string, anchor: Anchor): Effect.Effect<Results, CurbcutError> =>
    isFile(reference) ? readResults(reference) : recallRun(folder, reference, anchor)
  if (isRelative(first) && !isRelative(second)) {
    const after = yield* recall(second, {})
    return { before: yield* recall(first, { name: name ?? after.run.name, before: after.run.startedAt }), after }
  }
  const before = yield* recall(first, { name })
  return { before, after: yield* recall(second, { name: name ?? before.run.name }) }
})
