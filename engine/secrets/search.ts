import { unescape } from "node:querystring"
import { formsOf, literally, patternOf } from "./spelling.ts"

/**
 * By length. A long value is a secret wherever it stands. A short one may be a word or a number in its own right, so
 * it counts only where it stands alone. Below that, only where the recipe itself gives it.
 */
export const LONG = 8
export const SHORT = 4
/** Letters with digits, as in `hunter2`, are no word by chance, and count as long from 6 characters. */
const MIXED = /^(?=.*\d)(?=.*[a-z]).{6,}$/i
/** What follows this much of a longer secret is taken for the rest of it. */
const LONGEST_SPELT = 200
/** Text that is at least this long may have been cut, with no ellipsis to show it. */
const SHORTEST_CUT = 60

/** Prose, a place (an address or a selector, whose words are its identity), or a value that the recipe gave. */
export type Use = "prose" | "place" | "given"

export interface Secret {
  readonly value: string
  readonly name: string
  /** It was given, and is not merely one of the values that a login stores. */
  readonly isLasting: boolean
  readonly pattern: string
  readonly forms: ReadonlyArray<string>
}

export function secretOf(value: string, name: string, isLasting: boolean): Secret {
  const rest = value.length > LONGEST_SPELT ? "[^\\s<>]*?(?=[\\s<>\"']|$)" : ""
  return { value, name, isLasting, pattern: patternOf(value.slice(0, LONGEST_SPELT)) + rest, forms: formsOf(value) }
}

const ENCODED = ":encoded"

/** Twice is in an address that is passed in another's query. */
function timesEncoded(found: string, value: string): number {
  if (found === value) return 0
  return unescape(found) !== value && unescape(unescape(found)) === value ? 2 : 1
}

/** Finds a fixed set of secrets in text. */
export class Search {
  readonly #all: ReadonlyArray<Secret>
  readonly #prose: RegExp
  readonly #place: RegExp
  /** The beginnings of the long ones. */
  readonly #heads: RegExp

  constructor(secrets: ReadonlyArray<Secret>, shortest: number) {
    const all = secrets
      .filter(({ value }) => value.length >= shortest && !/^(true|false|null)$/.test(value))
      .sort((a, b) => b.value.length - a.value.length)
    // A placeholder is matched first, so that redacting twice changes nothing.
    const anyOf = (before: string, after: string, isAnywhere: (secret: Secret) => boolean): RegExp => {
      const groups = all.map((secret) =>
        isAnywhere(secret) ? `(${secret.pattern})` : `${before}(${secret.pattern})${after}`,
      )
      return new RegExp(["\\$\\{\\w+(?::encoded){0,2}\\}", ...groups].join("|"), "g")
    }
    const heads = all.flatMap(({ value, forms }) =>
      value.length > LONG ? forms.map((form) => literally(form.slice(0, LONG))) : [],
    )
    const isLong = ({ value }: Secret): boolean => value.length >= LONG || MIXED.test(value)
    // A login may store a user's name or the last page seen, and those are in the site's addresses by right.
    const isOpaque = (secret: Secret): boolean =>
      isLong(secret) && (secret.isLasting || /^[^/]*\d[^/]*$/.test(secret.value))
    this.#all = all
    this.#place = anyOf("(?<=[?&][^=&#]{0,99}=)", "(?=[&#]|$)", isOpaque)
    this.#prose = anyOf("(?<![\\w-])", "(?![\\w-])", isLong)
    this.#heads = new RegExp(heads.join("|") || "[]")
  }

  /** Markup and addresses are shortened for reports, perhaps in the middle of a secret. */
  #withoutStump(text: string): string {
    for (const { name, forms } of this.#all) {
      for (const form of forms.filter(({ length }) => length > LONG)) {
        const at = text.lastIndexOf(form.slice(0, LONG))
        if (at >= 0 && form.startsWith(text.slice(at))) return `${text.slice(0, at)}\${${name}}`
      }
    }
    return text
  }

  redact(text: string, use: Use): string {
    if (this.#all.length === 0) return text
    const whole = text.replace(
      use === "prose" ? this.#prose : this.#place,
      (found: string, ...groups: Array<unknown>) => {
        const secret = this.#all[groups.findIndex((group) => group !== undefined)]
        return secret
          ? `\${${secret.name}${use === "place" ? ENCODED.repeat(timesEncoded(found, secret.value)) : ""}}`
          : found
      },
    )
    if (!this.#heads.test(whole) || (use === "place" && !whole.includes("…"))) return whole
    const pieces = whole.split("…")
    const isCut = (index: number): boolean => index < pieces.length - 1 || text.length >= SHORTEST_CUT
    return pieces.map((piece, index) => (isCut(index) ? this.#withoutStump(piece) : piece)).join("…")
  }

  foundIn(text: string): Array<string> {
    const matches = text.matchAll(this.#prose).filter(([, ...groups]) => groups.some((group) => group !== undefined))
    return [...new Set(matches.map(([found]) => found))]
  }
}
