import { styleText } from "node:util"
import wrapAnsi from "wrap-ansi"
import { oneLine, printable } from "../schemas/terminal-text.ts"
import { shortened } from "./text/plain.ts"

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

export interface Layout {
  readonly color: boolean
  readonly width: number
}

const LONGEST_TEXT = 1000
const NARROWEST_COLUMN = 20

export function renderLine(line: Line, { color, width }: Layout): string {
  // The caller has decided on colour, so Node is not to decide again from its own standard output.
  const paint = (text: string, style?: Style): string =>
    color && style ? styleText(style, text, { validateStream: false }) : text
  const { indent = 0, label } = line
  const margin = indent + (label ? label.text.length + 1 : 0)
  const text = oneLine(shortened(line.text, LONGEST_TEXT))
  const rows = line.unbroken ? [text] : wrapAnsi(text, Math.max(width - margin, NARROWEST_COLUMN)).split("\n")
  const opening = " ".repeat(indent) + (label ? `${paint(label.text, label.style)} ` : "")
  // Wrapping can bring a command to the start of a row.
  return rows
    .map((row, index) => (index === 0 ? opening : " ".repeat(margin)) + paint(printable(row), line.style))
    .join("\n")
}
