import { counted, numeral } from "../../schemas/count.ts"
import type { OutlineEntry, Results, Snapshots, View } from "../../schemas/results.ts"
import type { ReporterContext } from "../../schemas/step.ts"
import { transcribedOf } from "../../schemas/transcript-file.ts"
import { addressOf } from "../digest/address.ts"
import { variantOf } from "../digest/coverage.ts"
import { changesOf, snapshotsTitle } from "../digest/speech.ts"
import { shortened } from "../text/plain.ts"

// The report shows the start of a run's transcripts, and says how much more the results hold.
const MOST = { views: 50, changes: 50, phrases: 8000, entries: 60, heard: 50, characters: 200 } as const

const GROUPS = { heading: "Headings", landmark: "Landmarks", field: "Form fields", link: "Links" } as const
const MARKS: Readonly<Record<string, string>> = { "+": "added", "-": "removed", " ": "kept" }

const short = (text: string): string => shortened(text, MOST.characters)

function firstOf<Item, Shown>(
  items: ReadonlyArray<Item>,
  limit: number,
  show: (item: Item) => Shown,
): { count: string; shown: Array<Shown>; more: string | undefined } {
  const more = items.length > limit ? numeral(items.length - limit) : undefined
  return { count: numeral(items.length), shown: items.slice(0, limit).map(show), more }
}

function outlineModel(outline: ReadonlyArray<OutlineEntry>): Array<object> {
  return Object.entries(GROUPS).map(([kind, title]) => ({
    title,
    ...firstOf(
      outline.filter((entry) => entry.kind === kind),
      MOST.entries,
      ({ role, name, level }) => ({ label: level ? `h${level}` : role, name: short(name), level }),
    ),
  }))
}

function snapshotsModel(snapshots: Snapshots): object {
  return {
    title: snapshotsTitle(snapshots),
    ...firstOf(changesOf(snapshots), MOST.changes, ({ change, file, diff = [] }) => ({
      change,
      file: `${snapshots.folder}/${file}`,
      lines: diff.map((line) => ({ text: short(line), mark: MARKS[line.slice(0, 1)] ?? "place" })),
    })),
  }
}

/** What `speech.hbs` takes. */
export function speechModel({ views, run, snapshots }: Results, { evidence }: ReporterContext): object | undefined {
  const read = views.filter(({ transcript, transcriptFile }) => transcript ?? transcriptFile)
  if (read.length === 0) return undefined
  const phrasesEach = Math.floor(MOST.phrases / Math.min(read.length, MOST.views))

  function viewModel(view: View): object {
    const { transcript = [], outline = [] } = transcribedOf(view, evidence)
    return {
      page: addressOf(view.url, run).label,
      variant: variantOf(view),
      size: counted(transcript.length, "phrase"),
      file: view.transcriptFile ?? "results.json",
      heard: view.heard && firstOf(view.heard, MOST.heard, short),
      outline: outlineModel(outline),
      transcript: firstOf(transcript, phrasesEach, short),
    }
  }

  const heardFirst = read.toSorted((a, b) => Number(!a.heard?.length) - Number(!b.heard?.length))
  return { ...firstOf(heardFirst, MOST.views, viewModel), snapshots: snapshots && snapshotsModel(snapshots) }
}
