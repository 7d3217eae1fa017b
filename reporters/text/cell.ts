import { plainLine } from "./plain.ts"

// https://owasp.org/www-community/attacks/CSV_Injection. Where the decimal mark is a comma, Excel splits a row at
// semicolons whatever its quotes say, so a cell may also start after one.
const FORMULA = /(^\s*|;"*)(?=[=+\-@＝＋－＠])/g

/** A field of RFC 4180, which a spreadsheet shows as text. */
export function cell(text: string): string {
  const inert = plainLine(text).replace(FORMULA, "$1'")
  return /[",;]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert
}
