import * as Effect from "effect/Effect"
import type { View } from "../../schemas/results.ts"
import { packTranscript } from "../../schemas/transcript-file.ts"
import { saveFile } from "../store/evidence.ts"
import type { Query } from "../store/store.ts"
import type { VisitRecord } from "../visit/task.ts"

/** The characters of transcripts and outlines that the results hold: those of some 500 ordinary pages. */
const MOST_INLINE = 20_000_000

/** Gives a function for a run's visits, one by one, that moves the transcripts past the limit to compressed files. */
export function transcriptKeeper(run: string): (record: VisitRecord) => Query<VisitRecord> {
  let room = MOST_INLINE

  function keep(view: View): Query<View> {
    const { transcript, outline, ...rest } = view
    if (!transcript) return Effect.succeed(view)
    if (room >= 0) room -= JSON.stringify([transcript, outline]).length
    if (room >= 0) return Effect.succeed(view)
    const transcriptFile = `evidence/view-${view.id}.gz`
    return Effect.as(saveFile(run, transcriptFile, packTranscript(view)), { ...rest, transcriptFile })
  }

  return (record) => Effect.map(Effect.forEach(record.views, keep), (views) => ({ ...record, views }))
}
