import { Parser } from "htmlparser2"
import { keyOf } from "./piece.ts"

const NO_TEXT = new Set(["head", "script", "style", "noscript", "template"])

/** The pieces of a page as the server sent it. */
export function keysIn(html: string): Set<string> {
  const keys = new Set<string>()
  const open = [{ isHeading: false, isText: true }]
  let text = ""
  function add(piece: string): void {
    const { isHeading = false, isText = true } = open.at(-1) ?? {}
    if (isText) keys.add(keyOf(piece, isHeading))
  }
  function endText(): void {
    add(text)
    text = ""
  }
  new Parser({
    ontext: (part) => void (text += part),
    oncomment: endText,
    onend: endText,
    onopentag(name, { role, alt = "" }) {
      endText()
      const { isHeading = false, isText = true } = open.at(-1) ?? {}
      const startsHeading = role === undefined ? /^h[1-6]$/.test(name) : role === "heading"
      open.push({ isHeading: isHeading || startsHeading, isText: isText && !NO_TEXT.has(name) })
      if (name === "img") add(alt)
    },
    onclosetag() {
      endText()
      open.pop()
    },
  }).end(html)
  keys.delete("")
  return keys
}
