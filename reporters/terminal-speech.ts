import type { Results, TranscriptChange } from "../schemas/results.ts"
import { changesOf, snapshotsTitle, viewsHeard } from "./digest/speech.ts"
import type { Line } from "./terminal-line.ts"
import { aside, COLUMN, entry, firstOf, section, viewLine } from "./terminal-parts.ts"

const SHOWN = { changes: 5, diff: 30, views: 5, heard: 5 } as const

function diffLine(line: string): Line {
  const [mark = ""] = line
  if (!"+- ".includes(mark)) return aside(line)
  const style = mark === "+" ? "green" : mark === "-" ? "red" : "dim"
  return { indent: COLUMN, label: { text: mark, style }, style, text: line.slice(1) }
}

function changeLines({ change, file, diff = [] }: TranscriptChange, folder: string): Array<Line> {
  return [
    { ...entry(change, "yellow", `${folder}/${file}`), unbroken: true },
    ...firstOf(diff, { limit: SHOWN.diff, noun: "line", indent: COLUMN }, diffLine),
  ]
}

/** What was announced in states and flows, and how the transcripts differ from their snapshots. */
export function speechSections(results: Results): Array<Line> {
  const { snapshots } = results
  const heard = firstOf(viewsHeard(results), { limit: SHOWN.views, noun: "view" }, (view) => [
    { ...viewLine(view, results), indent: 2 },
    ...firstOf(view.heard ?? [], { limit: SHOWN.heard, noun: "phrase", indent: 4 }, (text) => ({ indent: 4, text })),
  ])
  if (!snapshots) return section("Heard", heard)
  const changes = firstOf(changesOf(snapshots), { limit: SHOWN.changes, noun: "file" }, (change) =>
    changeLines(change, snapshots.folder),
  )
  return [...section(snapshotsTitle(snapshots), changes), ...section("Heard", heard)]
}
