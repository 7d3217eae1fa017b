// Language tags, as the detector knows them.

/** Languages that the detector knows under the code of a near twin. */
const KNOWN_AS: Readonly<Record<string, string>> = { nb: "no", nn: "no", id: "ms", fil: "tl", bs: "hr" }

/** Within a group, the detector takes one language for another too often to be believed. */
const CLOSE = [
  ["da", "no", "sv"],
  ["cs", "sk"],
  ["hr", "sl", "sr"],
  ["be", "bg", "ru", "sr", "uk"],
  ["ca", "es", "pt"],
  ["ar", "fa", "ku", "ur"],
  ["az", "tr"],
  ["et", "fi"],
  ["hi", "mr"],
  ["ja", "zh"],
]

/** The primary subtag. As with `:lang()`, the rest need not be well formed. */
export const primaryOf = (tag: string): string => tag.trim().toLowerCase().split("-", 1).join("")

export function codeOf(tag: string): string {
  const primary = primaryOf(tag)
  return Object.hasOwn(KNOWN_AS, primary) ? (KNOWN_AS[primary] as string) : primary
}

export const areClose = (a: string, b: string): boolean =>
  a === b || CLOSE.some((group) => group.includes(a) && group.includes(b))

export const isWrittenInLatin = (code: string): boolean => new Intl.Locale(code).maximize().script === "Latn"

/** The detector knows each language in one script. */
export function hasOtherScript(tag: string): boolean {
  const script = /^[a-z]+-([a-z]{4})(-|$)/.exec(tag.trim().toLowerCase())?.[1]
  const usual = new Intl.Locale(codeOf(tag)).maximize().script?.toLowerCase()
  return script !== undefined && script !== usual && !script.startsWith("han")
}

export const nameOf = (code: string): string => new Intl.DisplayNames("en", { type: "language" }).of(code) ?? code

/** The detector has one code for Indonesian and Malay. */
export const nameOfFound = (code: string): string => (code === "ms" ? "Indonesian or Malay" : nameOf(code))
