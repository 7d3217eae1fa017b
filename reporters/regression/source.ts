import { NOT_SHOWN } from "../../schemas/vocabulary.ts"

/** What JSON leaves as it is, though it would mislead a terminal or a reader, or be a directive to Vitest. */
const MISLEADING = /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}\uFFFE\uFFFF]|@(?=vitest-|jest-|module-tag)/gu
const VARIABLE = /\$\$\{|\$\{(\w+)(?::-([^{}]*)|(:encoded))?\}/g

/** A string literal whose value is exactly `text`. */
export const quoted = (text: string): string =>
  JSON.stringify(text).replace(MISLEADING, (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`)

const slug = (text: string): string =>
  text
    .toUpperCase()
    .match(/[A-Z\d]+/g)
    ?.join("_")
    .slice(0, 40) ?? ""

const keyOf = (key: string): string => (/^[a-z]\w*$/i.test(key) ? key : `[${quoted(key)}]`)

/** Writes the data of results as JavaScript, in which each secret is read from the environment. */
export class Source {
  /** The variables that the code reads, and what each must hold. */
  readonly variables = new Map<string, string>()
  readonly #known: ReadonlySet<string>

  /** Only the recipe's own variables are read, or a page could have a test read any by naming it. */
  constructor(known: ReadonlyArray<string>) {
    this.#known = new Set(known)
  }

  read(name: string, meaning: string, fallback?: string): string {
    if (!this.variables.has(name)) this.variables.set(name, meaning)
    return `(process.env.${name} || ${fallback === undefined ? `curbcut.unset("${name}")` : quoted(fallback)})`
  }

  text(text: string): string {
    const references = [...text.matchAll(VARIABLE)]
    if (!references.some(([, name = ""]) => this.#known.has(name))) return quoted(text)
    const parts: Array<string> = []
    let end = 0
    for (const { 0: written, 1: name = "", 2: fallback, 3: encoded, index } of references) {
      parts.push(quoted(text.slice(end, index)))
      end = index + written.length
      if (this.#known.has(name)) {
        const value = this.read(name, "as in the recipe", fallback)
        parts.push(encoded ? `encodeURIComponent${value}` : value)
      } else parts.push(quoted(written === "$${" ? "${" : written))
    }
    return [...parts, quoted(text.slice(end))].filter((part) => part !== '""').join(" + ")
  }

  /** A value that the results do not show gets a variable named after its place. */
  #hidden(owner: string, field: string, nth: number): string {
    const meaning = `what the recipe gives for ${quoted(field)} in ${quoted(owner)}${nth > 1 ? `, time ${nth}` : ""}`
    const stem = ["CURBCUT", slug(owner), slug(field)].filter((part) => part !== "").join("_")
    let name = stem
    for (let number = 2; (this.variables.get(name) ?? meaning) !== meaning; number++) name = `${stem}_${number}`
    return this.read(name, meaning)
  }

  /** Gives a writer of expressions for one login, state or journey. */
  writerFor(owner: string): (data: unknown, field?: string) => string {
    const counts = new Map<string, number>()
    const write = (data: unknown, field = ""): string => {
      if (data === NOT_SHOWN) {
        counts.set(field, (counts.get(field) ?? 0) + 1)
        return this.#hidden(owner, field, counts.get(field) ?? 1)
      }
      if (typeof data === "string") return this.text(data)
      if (typeof data !== "object" || data === null) return JSON.stringify(data)
      if (Array.isArray(data)) return `[${data.map((item) => write(item, field)).join(", ")}]`
      const { label, name, selector } = data as Record<string, string | undefined>
      const members = Object.entries(data)
        .filter(([, value]) => value !== undefined)
        .map(
          ([key, value]) => `${keyOf(key)}: ${write(value, key === "text" ? (label ?? name ?? selector ?? key) : key)}`,
        )
      return `{ ${members.join(", ")} }`
    }
    return write
  }
}
