import * as Effect from "effect/Effect"
import path from "node:path"
import type { Results } from "../../schemas/results.ts"
import type { Reporter } from "../../schemas/step.ts"
import { CurbcutError, messageOf } from "../errors.ts"
import { reportersNamed } from "../run/formats.ts"
import { RESULTS } from "../run/out-folder.ts"
import { writeInto } from "../run/outputs.ts"
import { readSource } from "./context.ts"

interface Wanted {
  readonly formats: ReadonlyArray<string>
  readonly reporters: ReadonlyArray<Reporter>
}

/** Writes reports of a stored run, beside the evidence and the results.json that they refer to. Gives their paths. */
export const writeAgain = Effect.fnUntraced(function* (
  out: string,
  results: Results,
  evidence: ReadonlyMap<string, Uint8Array>,
  { formats, reporters }: Wanted,
): Effect.fn.Return<Array<string>, CurbcutError> {
  const chosen = yield* reportersNamed(formats, new Map(reporters.map((each) => [each.name, each])))
  const reports = yield* Effect.forEach(chosen, (reporter) =>
    Effect.tryPromise({
      try: async () =>
        [
          reporter.file,
          await reporter.render(results, { evidence: (file) => evidence.get(file), source: readSource }),
        ] as const,
      catch: (cause) =>
        new CurbcutError({ message: `The report "${reporter.name}" failed: ${messageOf(cause)}`, cause }),
    }),
  )
  const files = [...reports, [RESULTS, JSON.stringify(results)] as const]
  yield* writeInto(out, [...evidence, ...files])
  return files.map(([name]) => path.join(out, name))
})
