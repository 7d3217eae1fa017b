import { stripVTControlCharacters, styleText } from "node:util"
import wrapAnsi from "wrap-ansi"

export type Style = Parameters<typeof styleText>[0]

export interface Line {
  readonly text: string
  readonly indent?: number
  readonly style?: Style
  /** Goes before the text, in a style of its own. Further lines hang under the text. Never a page's words. */
  readonly label?: { readonly text: string; readonly style: Style }
  /** For what people copy or click, which a line break would spoil. */
  readonly unbroken?: boolean
}

const LONGEST_TEXT = 1000
const NARROWEST_COLUMN = 20

/** One line of plain text, which can neither drive a terminal nor reorder what stands beside it. */
function printable(text: string): string {
  const shortened = text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT)}…` : text
  return stripVTControlCharacters(shortened.toWellFormed())
    .replace(/\p{Bidi_Control}/gu, "")
    .replace(/[\p{Cc}\p{Zl}\p{Zp}]+/gu, " ")
}

/**
 * GitHub's runner obeys `::command` at the start of a line, even an indented one. It obeys `##[command]` anywhere in a
 * line, as Azure Pipelines does `##vso[…]` and TeamCity `##teamcity[…]`.
 */
const withoutCommands = (row: string): string => row.replace(/^(\s*):(?=:)/, "$1: ").replace(/##(?=\w*\[)/g, "## ")

export function renderLine(line: Line, { color, width }: { color: boolean; width: number }): string {
  // The caller has decided on colour, so Node is not to decide again from its own standard output.
  const paint = (text: string, style?: Style): string =>
    color && style ? styleText(style, text, { validateStream: false }) : text
  const { indent = 0, label } = line
  const margin = indent + (label ? label.text.length + 1 : 0)
  const text = printable(line.text)
  const rows = line.unbroken ? [text] : wrapAnsi(text, Math.max(width - margin, NARROWEST_COLUMN)).split("\n")
  const opening = " ".repeat(indent) + (label ? `${paint(label.text, label.style)} ` : "")
  return rows
    .map((row, index) => (index === 0 ? opening : " ".repeat(margin)) + paint(withoutCommands(row), line.style))
    .join("\n")
}
