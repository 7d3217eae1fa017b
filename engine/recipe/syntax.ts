import { visit, type Document, type ErrorCode, type YAMLError } from "yaml"
import type { Place } from "./value.ts"

/** Slips after which the parser complains of something else, often lines later. Each pattern ends where it lies. */
const SLIPS: ReadonlyArray<{ readonly pattern: RegExp; readonly message: string }> = [
  { pattern: /^ *(?=\t\s*[^\s#])/, message: "This line is indented with a tab. YAML needs spaces." },
  {
    pattern: /(?:^|[:-]) *(?=\u00a0)/,
    message: "This is a no-break space, as in text copied from a web page. Type a plain space in its place.",
  },
  {
    pattern: /[[{][^\]}]*?(?=\$\{)/,
    message: 'Inside [ ] or { }, a value with a variable needs quotes, as in "${NAME}".',
  },
  {
    pattern: /[[{](?:[^\]}]*?[:,])?\s*(?=#[^\s#].*[\]}])/,
    message: 'YAML reads an unquoted # as the start of a comment. Quote the value, as in "#search".',
  },
]

const ADVICE: Partial<Record<ErrorCode, string>> = {
  BAD_ALIAS: "If this is text, quote it.",
  BAD_INDENT: "Check the indentation, and that each bracket above is closed.",
  BAD_SCALAR_START: "Quote the value.",
  BLOCK_AS_IMPLICIT_KEY: 'Check the indentation and the colon after each key, and quote a value that holds ": ".',
  MULTILINE_IMPLICIT_KEY: "Check the indentation, and that a colon and a space follow each key.",
  TAG_RESOLVE_FAILED: "If this is text, quote it.",
}

const LINES_SEARCHED = 3
const WIDTH_SEARCHED = 500

const blankQuoted = (line: string): string =>
  line.replace(/"[^"]*"|'[^']*'|(?<=^|\s)#\s.*/g, (text) => " ".repeat(text.length))

/** The offset of an error. The parser reports a quote that is never closed where it gave up looking. */
export function startOf({ message, pos: [offset] }: YAMLError, document: Document): number {
  if (!/^Missing closing .quote/.test(message)) return offset
  let start = offset
  visit(document, {
    Scalar(_key, { range }) {
      if (range && range[0] < offset && offset <= range[1]) start = range[0]
    },
  })
  return start
}

/** Says what a YAML error most likely means, and where. */
export function explainSyntax(
  error: YAMLError,
  place: Place,
  lines: ReadonlyArray<string>,
): { readonly message: string; readonly place: Place } {
  for (let line = place.line; line > Math.max(0, place.line - LINES_SEARCHED); line--) {
    const source = lines[line - 1] ?? ""
    for (const { pattern, message } of SLIPS) {
      const match = pattern.exec(blankQuoted(source.slice(0, WIDTH_SEARCHED)))
      if (match) return { message, place: { ...place, line, column: match.index + match[0].length + 1, source } }
    }
  }
  const advice = ADVICE[error.code] ?? "Check the indentation, quotes and brackets here and just above."
  return { message: `This is not valid YAML: ${error.message}. ${advice}`, place }
}
