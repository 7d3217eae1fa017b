import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import { Run } from "../run/current.ts"
import { unsealNames } from "../run/names.ts"
import { visit } from "../run/work.ts"
import { redact } from "../secrets/redact.ts"
import { loadEvidence } from "../store/evidence.ts"
import { transaction } from "../store/store.ts"
import { recordsOf, saveExhibits } from "../store/visits.ts"

/**
 * A defect's evidence is kept with the one view that it was taken in. Where that view has changed or gone, and the
 * defect is left only in reused ones, one of those is visited for it. That is known only once all visits have ended.
 */
export const takeMissingEvidence = Effect.gen(function* () {
  const run = yield* Run
  const { id, secrets, cache } = run
  const exhibited = new Set((yield* loadEvidence(id)).keys())
  const refreshing = Effect.provideService(Run, { ...run, exhibited, cache: cache && { ...cache, isRefreshing: true } })
  const sought = new Set<string>()
  yield* Stream.runForEach(
    recordsOf(id),
    Effect.fnUntraced(function* ({ reusedFor, defects }) {
      const missing = defects.filter((defect) => !exhibited.has(defect.id) && !sought.has(defect.id))
      if (!reusedFor || missing.length === 0) return
      for (const defect of missing) sought.add(defect.id)
      const { exhibits } = yield* refreshing(visit(unsealNames(secrets, reusedFor)))
      yield* transaction(saveExhibits(id, redact(secrets, exhibits)))
    }),
  )
})
