import { unescape } from "node:querystring"
import type { SavedLogin } from "../../schemas/login.ts"
import { LONG, Search, secretOf, SHORT, type Secret, type Use } from "./search.ts"

/** Of a login's cookies and storage, which may change with every response, so many values are kept. */
const MOST_PASSING = 300

/** The start of an address. It is left as it is, so that what remains is still an address of the site. */
const ROOT = /^(?:https?:\/\/[^/@]*)?\/+/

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
export const looksLikeToken = (text: string): boolean =>
  text.length >= 16 && /^[\w.~+=%-]+$/.test(text) && /\d/.test(text) && /[a-z]/i.test(text)

/** The secrets of a run. Each is shown as `${NAME}`. */
export class Secrets {
  readonly #lasting = new Map<string, Secret>()
  readonly #passing = new Map<string, Secret>()
  readonly #labels = new Set<string>()
  #search: Search | undefined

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
    to.set(value, known ?? secretOf(value, label.replace(/\W+/g, "_"), to === this.#lasting))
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

  get #searching(): Search {
    return (this.#search ??= new Search([...this.#lasting.values(), ...this.#passing.values()], this.#shortest))
  }

  redact(text: string, use: Use = "prose"): string {
    const given = use === "given" ? this.#lasting.get(text.trim()) : undefined
    if (given) return `\${${given.name}}`
    if (use !== "place") return this.#searching.redact(text, use)
    if (this.#labels.has(text)) return text
    const root = ROOT.exec(text)?.[0]
    return root ? root + this.redact(text.slice(root.length), use) : this.#searching.redact(text, use)
  }

  /** The secrets in a text, each as it is spelt there. */
  foundIn(text: string): Array<string> {
    return this.#searching.foundIn(text)
  }

  holdsAny(data: unknown): boolean {
    return textsIn(data).some((text) => this.foundIn(text).length > 0)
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
