import { plainLine } from "./plain.ts"

// GitHub and GitLab look for @mentions, #references, :emoji: and addresses after they have parsed the Markdown, so a
// backslash does not stop them. Code does. A word therefore stands bare only if it is plainly a word.

const PLAIN_WORD = /^[("'“‘]*[\p{L}\p{M}\p{N}]+(?:[-'’/.,][\p{L}\p{M}\p{N}]+|:\d+)*[)"'”’.,;:?!…]*$/u
const LINKED_WORD = /www\.|\bGH-\d/i

/** Inline code. Not for a table's cell, where parsers disagree about pipes. */
export function code(text: string): string {
  const line = plainLine(text).trim()
  if (line === "") return ""
  if (!line.includes("`")) return `\`${line}\``
  const longest = line.split(/[^`]+/).reduce((most, run) => Math.max(most, run.length), 0)
  const fence = "`".repeat(longest + 1)
  return `${fence} ${line} ${fence}`
}

function wordOf(word: string): string {
  if (PLAIN_WORD.test(word) && !LINKED_WORD.test(word)) return word
  return /.[.,;]$/.test(word) ? code(word.slice(0, -1)) + word.slice(-1) : code(word)
}

/** Running text, for any place but a table's cell. Set a space or a line break on each side of it. */
export function prose(text: string): string {
  return plainLine(text)
    .replace(/[^ ]+/g, wordOf)
    .trim()
    .replace(/^(\d+)([.)])(?= |$)/, "$1\\$2")
}

/** `label` is Markdown already. Without an address, it stands alone. */
export function link(label: string, href: string | undefined): string {
  if (href === undefined) return label
  const destination = href.replace(/[^\w:/?#=&%.~+,;@!-]/g, (mark) => `%${Buffer.from(mark).toString("hex")}`)
  return `[${label}](${destination.replaceAll("&", "&amp;")})`
}
