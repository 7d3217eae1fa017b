import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import fs from "node:fs"
import path from "node:path"
import { CurbcutError } from "../errors.ts"
import { cannotWrite, DRAFT } from "../files.ts"
import { isAlive, ownerOf } from "./owner.ts"

export const RESULTS = "results.json"
/** The names that the engine gives to evidence. Whatever else the folder holds is somebody's own. */
const EVIDENCE = /^(view-)?[\da-f]{16}(-image)?\.\w+$/
/** An empty file, named for the process. Each run leaves its own before it looks for others, so two never both go on. */
const CLAIM = /^\.curbcut-(.+)\.lock$/

function clear(out: string, names: ReadonlyArray<string>, reports: ReadonlyArray<string>): void {
  const evidence = names.includes("evidence") ? fs.readdirSync(path.join(out, "evidence")) : []
  const stale = [
    ...reports,
    ...evidence.filter((name) => EVIDENCE.test(name) || DRAFT.test(name)).map((name) => `evidence/${name}`),
    RESULTS,
    ...names.filter((name) => DRAFT.test(name) || CLAIM.test(name)),
  ]
  for (const name of stale) fs.rmSync(path.join(out, name), { force: true })
}

/**
 * Keeps other runs out of the output folder until the scope closes, and removes what an earlier one wrote: its pass must
 * not stand for this run if that is killed.
 */
export const claimOutFolder = Effect.fnUntraced(function* (
  out: string,
  reports: ReadonlyArray<string>,
): Effect.fn.Return<void, CurbcutError, Scope.Scope> {
  const inFolder = <A>(act: () => A): Effect.Effect<A, CurbcutError> =>
    Effect.try({ try: act, catch: (cause) => cannotWrite(out, cause) })
  const own = `.curbcut-${ownerOf(process.pid).replaceAll(" ", "+")}.lock`
  yield* Effect.addFinalizer(() => Effect.ignore(inFolder(() => fs.rmSync(path.join(out, own)))))
  const names = yield* inFolder(() => {
    fs.mkdirSync(out, { recursive: true })
    fs.writeFileSync(path.join(out, own), "")
    return fs.readdirSync(out).filter((name) => name !== own)
  })
  const owners = names.flatMap((name) => CLAIM.exec(name)?.[1]?.replaceAll("+", " ") ?? [])
  const rival = owners.find(isAlive)
  if (rival !== undefined) {
    return yield* new CurbcutError({
      message: `Another run, in process ${parseInt(rival)}, writes to ${out}. Let it finish, or name another folder with --out.`,
    })
  }
  if (names.includes(RESULTS) || owners.length > 0) yield* inFolder(() => clear(out, names, reports))
})
