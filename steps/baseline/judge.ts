import type { Entry } from "../../schemas/baseline.ts"
import { entryKeyOf } from "../../schemas/matching/entries.ts"
import { match, type Matching } from "../../schemas/matching/match.ts"
import { rechecker } from "../../schemas/matching/recheck.ts"
import { unseenOf, type Unseen } from "../../schemas/matching/unseen.ts"
import type { Defect, Occurrence, PastDefect } from "../../schemas/results.ts"
import type { Briefing, JudgeContext, Judgement, PrepareContext } from "../../schemas/step.ts"
import { readBaseline, spellBaseline } from "./file.ts"
import { pruned, updated } from "./revise.ts"
import { pagesToRevisit } from "./revisit.ts"

const MOST_PAGES_SHOWN = 10

async function load(file: string, { folder, change }: PrepareContext): Promise<Array<Entry> | undefined> {
  const entries = await readBaseline(file, folder)
  if (entries || change === "update") return entries
  throw new Error(
    `There is no baseline ${file}. To accept today's defects as known, run once with --update-baseline, and commit the file.`,
  )
}

export async function prepare(file: string, context: PrepareContext): Promise<Briefing> {
  const entries = await load(file, context)
  return entries?.length ? { revisit: (soFar) => pagesToRevisit(entries, soFar) } : {}
}

function marked(defect: Defect, matching: Matching, isAccepting: boolean): Defect {
  if (defect.unscripted) return defect
  const occurrences = defect.occurrences.map((occurrence): Occurrence => {
    if (occurrence.unscripted) return occurrence
    const { entry, why } = matching.of(occurrence)
    if (!entry && isAccepting && !occurrence.waiver)
      return { ...occurrence, baseline: "known", match: "This run added it to the baseline." }
    return { ...occurrence, baseline: entry ? "known" : "new", match: why }
  })
  const isNew = occurrences.some(({ baseline, waiver }) => baseline === "new" && !waiver)
  return { ...defect, baseline: isNew ? "new" : "known", occurrences }
}

function pastOf({ entries, fate, reason }: Unseen, isAccepting: boolean): PastDefect {
  const [{ id, rule, step, kind, impact, title, component }] = entries
  const pages = [...new Set(entries.flatMap(({ views }) => views.map(({ page }) => page)))].slice(0, MOST_PAGES_SHOWN)
  const sequel = isAccepting ? " This run dropped it from the baseline." : " The next --update-baseline drops it."
  return { id, rule, step, kind, impact, title, component, pages, reason: fate === "gone" ? reason + sequel : reason }
}

function changesBetween(before: ReadonlyArray<Entry>, after: ReadonlyArray<Entry>): string {
  const [was, is] = [new Set(before.map(entryKeyOf)), new Set(after.map(entryKeyOf))]
  return `${is.difference(was).size} added, ${was.difference(is).size} removed, ${is.size} in all`
}

export async function judge(file: string, context: JudgeContext & PrepareContext): Promise<Judgement> {
  const { results, change, isUnlinked, write } = context
  // A run that broke off has nothing to write, and its own error is the one to show.
  const stored = results.status === "failed" ? await readBaseline(file, context.folder) : await load(file, context)
  const entries = stored ?? []
  const reckoning = { entries, matching: match(entries, results), recheck: rechecker(results, isUnlinked) }
  const isAccepting = change === "update"

  const notices: Array<string> = []
  if (change) {
    const revised = isAccepting ? updated(reckoning, results) : pruned(reckoning)
    const text = spellBaseline(revised)
    const isSame = stored !== undefined && text === spellBaseline(stored)
    if (!isSame) await write(file, text)
    notices.push(isSame ? `${file} needs no change.` : `Wrote ${file}. Entries: ${changesBetween(entries, revised)}.`)
  }

  const unseen = unseenOf(entries, reckoning.matching, reckoning.recheck)
  const past = (isFixed: boolean): Array<PastDefect> =>
    unseen.filter(({ fate }) => (fate === "fixed") === isFixed).map((each) => pastOf(each, isAccepting))
  return {
    defects: results.defects.map((defect) => marked(defect, reckoning.matching, isAccepting)),
    baseline: { file, fixed: past(true), notChecked: past(false) },
    notices,
  }
}
