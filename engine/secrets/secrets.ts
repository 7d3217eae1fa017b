import { unescape } from "node:querystring"
import type { SavedLogin } from "../../schemas/login.ts"
import { formsOf, literally, patternOf } from "./spelling.ts"

/**
 * By length. A long value is a secret wherever it stands. A short one may be a word or a number in its own right, so
 * it counts only where it stands alone. Below that, only where the recipe itself gives it.
 */
const LONG = 8
const SHORT = 4
/** Letters with digits, as in `hunter2`, are no word by chance, and count as long from 6 characters. */
const MIXED = /^(?=.*\d)(?=.*[a-z]).{6,}$/i
/** What follows this much of a longer secret is taken for the rest of it. */
const LONGEST_SPELT = 200
/** Text that is at least this long may have been cut, with no ellipsis to show it. */
const SHORTEST_CUT = 60
/** Of a login's cookies and storage, which may change with every response, so many values are kept. */
const MOST_PASSING = 300

/** The start of an address. It is left as it is, so that what remains is still an address of the site. */
const ROOT = /^(?:https?:\/\/[^/@]*)?\/+/

/** Prose, a place (an address or a selector, whose words are its identity), or a value that the recipe gave. */
export type Use = "prose" | "place" | "given"

interface Secret {
  readonly value: string
  readonly name: string
  readonly pattern: string
  readonly forms: ReadonlyArray<string>
}

function secretOf(value: string, name: string): Secret {
  const rest = value.length > LONGEST_SPELT ? "[^\\s<>]*?(?=[\\s<>\"']|$)" : ""
  return { value, name, pattern: patternOf(value.slice(0, LONGEST_SPELT)) + rest, forms: formsOf(value) }
}

const ENCODED = ":encoded"

/** Twice is in an address that is passed in another's query. */
function timesEncoded(found: string, value: string): number {
  if (found === value) return 0
  return unescape(found) !== value && unescape(unescape(found)) === value ? 2 : 1
}

export const textsIn = (data: unknown): Array<string> =>
  typeof data === "string"
    ? [data]
    : typeof data === "object" && data !== null
      ? Object.values(data).flatMap(textsIn)
      : []

function parsed(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch {
    return undefined
  }
}

/** Tells a token from the words, dates and addresses that are stored beside it. */
const looksLikeToken = (text: string): boolean =>
  text.length >= 16 && /^[\w.~+=%-]+$/.test(text) && /\d/.test(text) && /[a-z]/i.test(text)

/** The secrets of a run. Each is shown as `${NAME}`. */
export class Secrets {
  readonly #lasting = new Map<string, Secret>()
  readonly #passing = new Map<string, Secret>()
  readonly #labels = new Set<string>()
  #search: { all: Array<Secret>; prose: RegExp; place: RegExp; heads: RegExp } | undefined

  readonly #shortest: number

  /** Values below `shortest` characters are not looked for in text. */
  constructor(shortest = SHORT) {
    this.#shortest = shortest
  }

  get isEmpty(): boolean {
    return this.#lasting.size + this.#passing.size === 0
  }

  #add(to: Map<string, Secret>, given: string, label: string): void {
    const value = given.trim()
    if (value === "" || this.#lasting.has(value)) return
    const known = to.get(value)
    // A value that is still in use goes to the back of the line for being forgotten.
    to.delete(value)
    to.set(value, known ?? secretOf(value, label.replace(/\W+/g, "_")))
    if (!known) this.#search = undefined
  }

  /** Two values under one name could not be told apart by `unseal`. */
  #unusedName(label: string): string {
    const wanted = label.replace(/\W+/g, "_")
    const used = new Set(this.#lasting.values().map(({ name }) => name))
    let name = wanted
    for (let number = 2; used.has(name); number++) name = `${wanted}_${number}`
    return name
  }

  /** Names and selectors that the recipe writes out. Results are matched by them, so a secret alike by chance leaves them whole. */
  spare(labels: Iterable<string>): void {
    for (const label of labels) this.#labels.add(label)
  }

  add(value: string, name: string): void {
    this.#add(this.#lasting, value, this.#unusedName(name))
    const path = value.trim().replace(ROOT, "")
    if (path.length >= LONG) this.#add(this.#lasting, path, this.#unusedName(`${name}_PATH`))
  }

  addHeaders(headers: Readonly<Record<string, string>>): void {
    for (const [name, value] of Object.entries(headers)) {
      const [, scheme, credentials] = /^(Basic|Bearer|Token) +(\S+)$/i.exec(value) ?? []
      this.add(credentials ?? value, `HEADER_${name.toUpperCase()}`)
      if (scheme?.toLowerCase() === "basic")
        this.add(
          Buffer.from(credentials ?? "", "base64")
            .toString()
            .replace(/^[^:]*:/, ""),
          "PASSWORD",
        )
    }
  }

  /** Languages and themes are stored too. A value too short to sign anyone in is left alone. */
  addStored(value: string, name: string): void {
    const tokens = textsIn(parsed(value)).filter(looksLikeToken)
    // A server that encodes a cookie shows it decoded. `unseal` takes the last of a name, so that one comes first.
    for (const each of [unescape(value), value, ...tokens])
      if (each.length >= LONG) this.#add(this.#passing, each, `STORED_${name.toUpperCase()}`)
    for (const oldest of this.#passing.keys().take(Math.max(0, this.#passing.size - MOST_PASSING)))
      this.#passing.delete(oldest)
  }

  /** Of the cookies that a site sets beside those of the `login`, the tokens. They do not crowd out the login's own. */
  addCookies(cookies: SavedLogin["cookies"], login: SavedLogin): void {
    for (const { name, value } of cookies) if (looksLikeToken(value)) this.addStored(value, name)
    this.addLogin(login)
  }

  addLogin({ cookies, origins }: SavedLogin): void {
    for (const { localStorage, sessionStorage = [], indexedDB } of origins) {
      for (const token of textsIn(indexedDB).filter(looksLikeToken)) this.addStored(token, "database")
      for (const { name, value } of [...localStorage, ...sessionStorage]) this.addStored(value, name)
    }
    for (const { name, value } of cookies) this.addStored(value, name)
  }

  get #searches(): { all: Array<Secret>; prose: RegExp; place: RegExp; heads: RegExp } {
    if (this.#search) return this.#search
    const all = [...this.#lasting.values(), ...this.#passing.values()]
      .filter(({ value }) => value.length >= this.#shortest && !/^(true|false|null)$/.test(value))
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
      isLong(secret) && (this.#lasting.has(secret.value) || /^[^/]*\d[^/]*$/.test(secret.value))
    const place = anyOf("(?<=[?&][^=&#]{0,99}=)", "(?=[&#]|$)", isOpaque)
    const prose = anyOf("(?<![\\w-])", "(?![\\w-])", isLong)
    return (this.#search = { all, prose, place, heads: new RegExp(heads.join("|") || "[]") })
  }

  /** Markup and addresses are shortened for reports, perhaps in the middle of a secret. */
  #withoutStump(text: string): string {
    for (const { name, forms } of this.#searches.all) {
      for (const form of forms.filter(({ length }) => length > LONG)) {
        const at = text.lastIndexOf(form.slice(0, LONG))
        if (at >= 0 && form.startsWith(text.slice(at))) return `${text.slice(0, at)}\${${name}}`
      }
    }
    return text
  }

  redact(text: string, use: Use = "prose"): string {
    const given = use === "given" ? this.#lasting.get(text.trim()) : undefined
    if (given) return `\${${given.name}}`
    const { all, prose, place, heads } = this.#searches
    if (all.length === 0 || (use === "place" && this.#labels.has(text))) return text
    const root = use === "place" ? ROOT.exec(text)?.[0] : undefined
    if (root) return root + this.redact(text.slice(root.length), use)
    const whole = text.replace(use === "prose" ? prose : place, (found: string, ...groups: Array<unknown>) => {
      const secret = all[groups.findIndex((group) => group !== undefined)]
      return secret
        ? `\${${secret.name}${use === "place" ? ENCODED.repeat(timesEncoded(found, secret.value)) : ""}}`
        : found
    })
    if (!heads.test(whole) || (use === "place" && !whole.includes("…"))) return whole
    const pieces = whole.split("…")
    const isCut = (index: number): boolean => index < pieces.length - 1 || text.length >= SHORTEST_CUT
    return pieces.map((piece, index) => (isCut(index) ? this.#withoutStump(piece) : piece)).join("…")
  }

  /** The secrets in a text, each as it is spelt there. */
  foundIn(text: string): Array<string> {
    const matches = text
      .matchAll(this.#searches.prose)
      .filter(([, ...groups]) => groups.some((group) => group !== undefined))
    return [...new Set(matches.map(([found]) => found))]
  }

  /**
   * An address as it is stored. One that a page has spelt like a placeholder is made unlike one, or `unseal` would hand
   * the page any secret that it cared to name.
   */
  seal(address: string): string {
    return this.redact(address.replaceAll("${", "$%7B"), "place")
  }

  unseal(address: string): string {
    return address.replace(/\$\{(\w+)((?::encoded){0,2})\}/g, (placeholder, name: string, encodings: string) => {
      const secret = [...this.#lasting.values(), ...this.#passing.values()].findLast((each) => each.name === name)
      if (!secret) return placeholder
      return (encodings.match(/:/g) ?? []).reduce((text) => encodeURIComponent(text), secret.value)
    })
  }
}
