// How a secret may be spelt in an address, in markup or in JSON. Each character may be encoded or not, since no two
// encoders agree on which need it.

const ENTITIES: Readonly<Record<string, string>> = {
  "&": "amp",
  "<": "lt",
  ">": "gt",
  '"': "quot",
  "'": "apos",
  "\u00a0": "nbsp",
}

export const literally = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")

const hex = (code: number, digits: number): string =>
  code
    .toString(16)
    .padStart(digits, "0")
    .replace(/[a-f]/g, (digit) => `[${digit}${digit.toUpperCase()}]`)

function spellingsOf(character: string): string {
  if (/\w/.test(character)) return character
  const code = character.codePointAt(0) as number
  const entity = [`#0*${code}`, `#[xX]0*${hex(code, 1)}`, ...(ENTITIES[character] ? [ENTITIES[character]] : [])]
  const spellings = [
    // An address that is passed in another's query is encoded twice.
    [...Buffer.from(character)].map((byte) => `%(?:25)?${hex(byte, 2)}`).join(""),
    `&(?:amp;)?(?:${entity.join("|")});`,
    character
      .split("")
      .map((unit) => `\\\\u${hex(unit.charCodeAt(0), 4)}`)
      .join(""),
    literally(JSON.stringify(character).slice(1, -1)),
    ...(character === " " ? ["\\+", "%2[bB]"] : []),
    `\\\\?${literally(character)}`,
  ]
  return `(?:${spellings.join("|")})`
}

/** The source of a regular expression that matches every spelling. */
export const patternOf = (secret: string): string => Array.from(secret, spellingsOf).join("")

/** The usual spellings, written out. */
export const formsOf = (secret: string): Array<string> => [
  ...new Set([
    secret,
    encodeURIComponent(secret.toWellFormed()),
    secret.replace(/[&<>"]/g, (each) => `&${ENTITIES[each]};`),
  ]),
]
