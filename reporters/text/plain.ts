import { stripVTControlCharacters } from "node:util"

const NOT_PRINTABLE_ASCII = /[^ -~]/

/**
 * One line that any file can hold, and that can neither drive a terminal nor reorder what stands beside it.
 * U+FFFE and U+FFFF go with the control characters, since XML allows neither.
 */
export function plainLine(text: string): string {
  if (!NOT_PRINTABLE_ASCII.test(text)) return text
  return stripVTControlCharacters(text.toWellFormed())
    .replace(/\p{Bidi_Control}/gu, "")
    .replace(/[\p{Cc}\p{Zl}\p{Zp}\uFFFE\uFFFF]+/gu, " ")
}

/** At most `length` UTF-16 units, with an ellipsis for the rest. */
export function shortened(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length - 1).replace(/[\uD800-\uDBFF]$/, "")}…` : text
}

/** The leading items whose texts, with a separator each, fit in `bytes`. The others are never rendered. */
export function fitting<Item>(items: Iterable<Item>, bytes: number, render: (item: Item) => string): Array<string> {
  const texts: Array<string> = []
  let left = bytes
  for (const item of items) {
    const text = render(item)
    left -= Buffer.byteLength(text) + 1
    if (left < 0) break
    texts.push(text)
  }
  return texts
}
