import { oneLine } from "../../schemas/terminal-text.ts"

/** Nearly every text is without these, and a large run has a million texts. */
const NEEDS_CARE = /[\p{Cc}\p{Cs}\p{Bidi_Control}\uFFFE\uFFFF]|[^\S ]|::|##/u

/** One line that is safe to print and that any file can hold. XML allows neither U+FFFE nor U+FFFF. */
export const plainLine = (text: string): string =>
  NEEDS_CARE.test(text) ? oneLine(text).replace(/[\uFFFE\uFFFF]/g, "\uFFFD") : text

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
