import { structuredPatch } from "diff"

/** The time to find a difference grows with the square of its size. */
const MOST_EDITS = 2000
const MOST_LINES = 200
/** The lines of a snapshot file before its first phrase. */
const HEADER = 4

const textOf = (lines: ReadonlyArray<string>): string => lines.map((line) => `${line}\n`).join("")

/** A unified diff, with the line numbers of the file. It says so where it is cut short. */
export function diffOf(before: ReadonlyArray<string>, now: ReadonlyArray<string>): Array<string> {
  const patch = structuredPatch("", "", textOf(before), textOf(now), "", "", { context: 2, maxEditLength: MOST_EDITS })
  if (!patch) return [`… more than ${MOST_EDITS} phrases differ`]
  const lines = patch.hunks.flatMap((hunk) => [`@@ line ${hunk.oldStart + HEADER} @@`, ...hunk.lines])
  return lines.length > MOST_LINES
    ? [...lines.slice(0, MOST_LINES), `… ${lines.length - MOST_LINES} more lines`]
    : lines
}
