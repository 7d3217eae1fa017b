import type { View } from "../../../schemas/results.ts"
import { oneLine } from "../../../schemas/terminal-text.ts"
import { OUTLINE_KINDS, type OutlineKind } from "../../../schemas/vocabulary.ts"
import type { Line, ViewRead } from "./read-view.ts"

const TITLES: Readonly<Record<OutlineKind, string>> = {
  heading: "Headings",
  landmark: "Landmarks",
  link: "Links",
  field: "Form fields",
}
const DEEPEST = 6

/** A real reader may have nothing to say of an element. */
export const lineOf = (phrase: string): string => oneLine(phrase).trim() || "(nothing is said)"

const section = (title: string, lines: ReadonlyArray<string>): string =>
  [`${title} (${lines.length})`, ...lines.map((line) => `  ${line}`)].join("\n")

function outlineText(phrases: ReadonlyArray<Line>): Array<string> {
  const indented = ({ text, level = 1 }: Line): string =>
    "  ".repeat(Math.min(Math.max(level, 1), DEEPEST) - 1) + lineOf(text)
  return OUTLINE_KINDS.map((kind) => section(TITLES[kind], phrases.filter((each) => each.kind === kind).map(indented)))
}

function differenceText({ onlyForward, onlyBackward }: ViewRead): Array<string> {
  if (!onlyForward || !onlyBackward) return []
  if (onlyForward.length + onlyBackward.length === 0) return ["Both directions meet the same elements."]
  return [section("Met only forward", onlyForward.map(lineOf)), section("Met only backward", onlyBackward.map(lineOf))]
}

/** A phrase to a line, and an empty line between the parts. */
export function transcriptText(read: ViewRead, { heard = [] }: Pick<View, "heard">, isSummary: boolean): string {
  const parts = [
    ...(heard.length > 0 ? [section("Heard on the way", heard.map(lineOf))] : []),
    ...(isSummary ? outlineText(read.phrases) : [read.phrases.map(({ text }) => lineOf(text)).join("\n")]),
    ...differenceText(read),
  ]
  return parts.filter((part) => part !== "").join("\n\n")
}
