import type { PageScope } from "../frame.ts"

/** In a computed `content`: a function with its arguments, a string, or the slash before the alternative text. */
const TOKEN = /[\w-]+\((?:"(?:[^"\\]|\\.)*"|[^")])*\)|"(?<text>(?:[^"\\]|\\.)*)"|\//gs
/** https://drafts.csswg.org/cssom/#serialize-a-string */
const ESCAPE = /\\(?:([\da-f]{1,6}) ?|(.))/gs

const unescape = (text: string): string =>
  text.replace(ESCAPE, (_, code?: string, character?: string) => character ?? String.fromCodePoint(Number(`0x${code}`)))

/** The text that a stylesheet puts before or after an element's content. Counters and quotation marks cannot be read. */
export function generatedText({ window }: PageScope, element: Element, pseudo: "::before" | "::after"): string {
  const style = window.getComputedStyle(element, pseudo)
  const { content } = style
  if (!content.includes('"') || style.display === "none" || style.visibility !== "visible") return ""
  let text = ""
  for (const { 0: token, groups } of content.matchAll(TOKEN)) {
    text = token === "/" ? "" : text + unescape(groups?.["text"] ?? "")
  }
  return text === "" || style.display === "inline" ? text : ` ${text} `
}
