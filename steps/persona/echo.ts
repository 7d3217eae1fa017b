import type { Condition } from "../../schemas/condition.ts"

// A page repeats what it is given: "No results for Order confirmed". That is no order, and no confirmation.

const wordsOf = (text: string): Array<string> =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/\p{M}/gu, "")
    .match(/[\p{L}\p{N}]+/gu) ?? []

/** Whole, or word by word from several fields. */
function couldSpell(typed: ReadonlyArray<string>, wanted: string | undefined): boolean {
  const words = wordsOf(wanted ?? "")
  const given = typed.flatMap(wordsOf)
  if (words.length === 0) return false
  return words.every((word) => given.includes(word)) || given.join("").includes(words.join(""))
}

/** The words that an element is named by. A selector has none, unless it searches for text. */
function wordingOf(element: Condition["element"]): string | undefined {
  const { selector = "", name, label } = typeof element === "string" ? { selector: element } : (element ?? {})
  return name ?? label ?? /text(?:-is)?[=(](.*)/.exec(selector)?.[1]
}

export interface Typed {
  readonly text: string
  /** The path of the page on which it was typed. */
  readonly path: string
}

/** The part of a condition that the model's own typing could have put on the page at `shown`, if one is. */
export function echoIn(success: Condition, typings: ReadonlyArray<Typed>, shown: URL): string | undefined {
  const { url, text, element } = success
  const typed = typings.map((each) => each.text)
  // Only a pattern with a wildcard can match a search's own address, as `**/thanks` does `/search/thanks`.
  const pattern = url?.replace(/\?.*/s, "")
  if (pattern?.includes("*") && couldSpell(typed, pattern)) return url
  const echoed = [text, wordingOf(element)].find((wanted) => couldSpell(typed, wanted))
  if (echoed === undefined || url === undefined) return echoed
  // The address is proof by itself, unless the words were typed at it or were carried there in it.
  const inAddress = [...shown.searchParams.values(), ...new URLSearchParams(shown.hash).values()]
  const typedHere = typings.filter(({ path }) => path === shown.pathname).map((each) => each.text)
  return couldSpell([...inAddress, ...typedHere], echoed) ? echoed : undefined
}
