import { plainLine } from "./plain.ts"

const ENTITIES: Readonly<Record<string, string>> = {
  "&": "&amp;",
  "<": "&lt;",
  ">": "&gt;",
  '"': "&quot;",
  "'": "&#39;",
}

/** For the content of an element or a quoted attribute, in XML or HTML. */
export const markupText = (text: string): string => plainLine(text).replace(/[&<>"']/g, (mark) => ENTITIES[mark] ?? "")
