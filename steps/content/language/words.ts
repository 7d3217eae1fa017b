import { UNSPACED } from "../page/words.ts"

/** Addresses, paths, identifiers, numbers and acronyms belong to no language. */
const NO_WORD = /[\d_@/\\=<>{}#$%|~^*+]|\p{L}[.:(]\p{L}|\p{Ll}\p{Lu}|^\P{L}*\p{Lu}{2,5}\P{L}*$|^-/u
const UNSPACED_WORD = new RegExp(`${UNSPACED.source}{1,3}`, "gu")
const WORD = /\p{L}[\p{L}\p{M}'’]*/gu

/** In scripts that have no spaces, three characters count as a word. */
export function wordsIn(text: string): Array<string> {
  return text
    .replace(UNSPACED_WORD, " $& ")
    .split(/\s+/)
    .filter((token) => !NO_WORD.test(token))
    .flatMap((token) => token.match(WORD) ?? [])
}

/** It may be a name, which belongs to every language. */
export const isCapitalised = (word: string): boolean => /^\p{Lu}/u.test(word)

/** As in "Universidad de Chile": all that is not capitalised is a particle. */
export function mayBeName(words: ReadonlyArray<string>): boolean {
  const rest = words.filter((word) => !isCapitalised(word))
  return rest.length < 0.7 * words.length && rest.every((word) => isLatin(word) && word.length <= 3)
}

export const isLatin = (word: string): boolean => /^\p{sc=Latin}/u.test(word)
