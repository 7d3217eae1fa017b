import { UNSPACED, wordsOf } from "../../page/words.ts"

// The label in name algorithm of https://www.w3.org/WAI/standards-guidelines/act/rules/2ee8b8/

/** `variant` is a label that differs only by an abbreviation, a hyphen or a spelling, to which the rule does not apply. */
export type Match = "contained" | "variant" | "missing"

const withoutAsides = (text: string): string => text.replace(/\([^()]*\)/g, " ")

/** Where no space parts words, any run of characters may be one. */
const tokensOf = (text: string): Array<string> => wordsOf(withoutAsides(text).replace(UNSPACED, " $& "))

function isRunOf(label: Array<string>, name: Array<string>, isAlike: (a: string, b: string) => boolean): boolean {
  const fitsAt = (start: number): boolean => label.every((word, index) => isAlike(word, name[start + index] ?? ""))
  return label.length === 0 || name.some((_, start) => fitsAt(start))
}

/** British and American spellings come out the same. */
const respelt = (word: string): string =>
  word
    .replace(/(?<=..)our/, "or")
    .replace(/(?<=..[iy])s(?=e|ing|ation)/, "z")
    .replace(/(?<=..[tb])re(?=s?$)/, "er")
    .replace(/(?<=..)ogue/, "og")
    .replace(/(?<=..)ence/, "ense")
    .replace(/(?<=..)ll/, "l")

/** `short` keeps the first letter of `long`, and some others in their order. */
const shortens = (short: string, long: string): boolean =>
  short.length < long.length && new RegExp(`^${Array.from(short).join(".*?")}`, "u").test(long)

const LONGEST_ABBREVIATION = 6

function isVariant(label: string, name: string): boolean {
  const joined = (text: string): Array<string> => tokensOf(text.replace(/(?<=\p{L})[-‐‑\u00AD](?=\p{L})/gu, ""))
  const dotted = new Set(`${label} ${name}`.match(/\p{L}+(?=\.)/gu)?.flatMap(wordsOf))
  const abbreviates = (short: string, long: string): boolean =>
    dotted.has(short) && short.length <= LONGEST_ABBREVIATION && shortens(short, long)
  const isAlike = (a: string, b: string): boolean => respelt(a) === respelt(b) || abbreviates(a, b) || abbreviates(b, a)
  if (isRunOf(tokensOf(label), tokensOf(name), isAlike) || isRunOf(joined(label), joined(name), isAlike)) return true

  const initials = tokensOf(name).map((word) => word.charAt(0))
  const spelt = label.replace(/\b\p{Lu}{2,6}\b/gu, (capitals) => {
    const start = initials.join("").indexOf(capitals.toLowerCase())
    return start === -1
      ? capitals
      : tokensOf(name)
          .slice(start, start + capitals.length)
          .join(" ")
  })
  return spelt !== label && isRunOf(tokensOf(spelt), tokensOf(name), isAlike)
}

export function match(label: string, name: string): Match {
  // A lone "x" is a picture of a cross.
  if (/^\s*x\s*$/i.test(label) || isRunOf(tokensOf(label), tokensOf(name), (a, b) => a === b)) return "contained"
  return isVariant(label, name) ? "variant" : "missing"
}
