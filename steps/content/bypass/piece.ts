import { collapsed } from "../../../schemas/text.ts"

const LONGEST = 200

/**
 * A text node or an image's text, in the form in which pages are compared. It is empty for mere punctuation. A heading
 * differs from the same words in a menu.
 */
export function keyOf(text: string, isInHeading: boolean): string {
  if (!/[\p{L}\p{N}]/u.test(text)) return ""
  const key = collapsed(text).slice(0, LONGEST)
  return `${isInHeading ? "#" : " "}${key}`
}
