import { numeral } from "../../schemas/count.ts"
import type { Occurrence, Results, TranscriptChange, View } from "../../schemas/results.ts"
import { changesOf, snapshotsTitle, viewsHeard } from "../digest/speech.ts"
import { plainLine, shortened } from "../text/plain.ts"
import { blocks, placeOf, section, snippet } from "./sections.ts"

const LONGEST_LINE = 300

export function announcementItem({ announcement, announcedWithin }: Occurrence): string {
  if (announcement === null) return "A screen reader never reaches it"
  return announcement ? `${announcedWithin ? "Read within" : "Read as"} ${snippet(announcement)}` : ""
}

/** Its fence is longer than any run of backticks in it. */
function diffBlock(diff: ReadonlyArray<string>): string {
  const text = diff.map((line) => line.slice(0, 1) + plainLine(shortened(line.slice(1), LONGEST_LINE))).join("\n")
  const fence = "`".repeat(Math.max(2, ...(text.match(/`+/g) ?? []).map(({ length }) => length)) + 1)
  return `${fence}diff\n${text}\n${fence}`
}

/** It ends with a line break, so that items can follow each other as those of a list do. */
export function changeItem({ change, file, diff = [] }: TranscriptChange, mostLines = Infinity): string {
  const rest = diff.length > mostLines ? [`… ${numeral(diff.length - mostLines)} more lines`] : []
  const block = diff.length > 0 ? diffBlock([...diff.slice(0, mostLines), ...rest]) : ""
  return `${blocks([`**${change}** ${snippet(file)}`, block])}\n`
}

const heardItem = (view: View, results: Results): string =>
  [`- ${placeOf(view, results)}`, ...(view.heard ?? []).map((phrase) => `  1. ${snippet(phrase)}`)].join("\n")

export function speechSections(results: Results): string {
  const { snapshots } = results
  const changes = snapshots ? changesOf(snapshots).map((change) => changeItem(change)) : []
  const heard = viewsHeard(results).map((view) => heardItem(view, results))
  return blocks([
    snapshots ? section(`## ${snapshotsTitle(snapshots)}`, changes.join("\n").trimEnd()) : "",
    section("## Heard", heard.join("\n")),
  ])
}
