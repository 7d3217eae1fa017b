import { existsSync } from "node:fs"
import fs from "node:fs/promises"
import path from "node:path"
import { isDeepStrictEqual } from "node:util"
import { pageMatcher } from "../../schemas/page-pattern.ts"
import type { Snapshots, TranscriptChange, View } from "../../schemas/results.ts"
import type { CheckJudgeContext, StepContext } from "../../schemas/step.ts"
import { transcribedOf } from "../../schemas/transcript-file.ts"
import type { SnapshotOptions } from "./options.ts"
import { diffOf } from "./snapshot-diff.ts"
import { fileNameOf, formatSnapshot, isOfRecipe, linesOf, parseSnapshot, type Snapshot } from "./snapshot-file.ts"
import { maskOf } from "./verify.ts"

/** A change to a shared header touches every page. All changes are listed, and so many have their diff. */
const MOST_DIFFS = 100

/** A partial view may lack a frame, which would show as a change. */
const isWhole = ({ status, waiver }: View): boolean => status === "audited" || (status === "partial" && !!waiver)

async function readSnapshot(file: string): Promise<Snapshot | Error> {
  try {
    return parseSnapshot(await fs.readFile(file, "utf8"))
  } catch (error) {
    return error as Error
  }
}

/** Compares the views with their files, and brings the files up to date if that was asked for. */
export async function compareSnapshots(
  options: SnapshotOptions,
  { results, site, folder, evidence, write, updatesTranscripts }: CheckJudgeContext & StepContext,
): Promise<{ snapshots: Snapshots; gaps: Array<string> }> {
  const home = path.resolve(folder, options.folder)
  const unclaimed = new Set(existsSync(home) ? await fs.readdir(home) : [])
  const masking = { host: site.host, masks: (options.masks ?? []).map(maskOf) }
  const isChosen = options.pages ? pageMatcher(options.pages, site) : () => true
  const recipe = results.run.name
  const changes: Array<TranscriptChange> = []
  const gaps: Array<string> = []
  let compared = 0
  let diffs = 0

  for (const view of results.views) {
    if (view.status === "skipped" || view.unscripted || !isChosen(new URL(view.url))) continue
    const file = fileNameOf(view)
    const exists = unclaimed.delete(file)
    const { transcript } = transcribedOf(view, evidence)
    if (!transcript || !isWhole(view)) continue
    compared++
    const lines = linesOf(transcript, view.heard, masking)
    const kept = exists ? await readSnapshot(path.join(home, file)) : undefined
    if (kept instanceof Error && !updatesTranscripts) {
      gaps.push(`${path.join(options.folder, file)} cannot be read: ${kept.message}. --update-transcripts replaces it.`)
      continue
    }
    const before = kept instanceof Error ? undefined : kept?.lines
    if (isDeepStrictEqual(before, lines)) continue
    const diff = before && diffs++ < MOST_DIFFS ? { diff: diffOf(before, lines) } : {}
    changes.push({ file, view: view.id, change: before ? "changed" : "new", ...diff })
    if (updatesTranscripts) await write(path.join(home, file), formatSnapshot(view, { recipe, lines }))
  }
  if (compared === 0) gaps.push('No transcript was compared with a snapshot. Check the pages of "snapshots".')

  // A page that failed may be what links to the others, so only a whole run can tell that a view is gone.
  const isRunWhole =
    results.gaps.length === 0 && results.views.every((view) => view.status === "skipped" || isWhole(view))
  for (const file of isRunWhole && compared > 0 ? [...unclaimed].sort() : []) {
    const kept = file.endsWith(".txt") ? await readSnapshot(path.join(home, file)) : undefined
    if (!kept || kept instanceof Error || !isOfRecipe(kept, recipe)) continue
    changes.push({ file, change: "gone" })
    if (updatesTranscripts) await fs.rm(path.join(home, file))
  }
  return { snapshots: { folder: options.folder, compared, updated: updatesTranscripts, changes }, gaps }
}
