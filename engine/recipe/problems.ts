import * as Data from "effect/Data"
import type { Problem } from "../../schemas/problem.ts"
import type { Place } from "./value.ts"

export type { Problem }

/** `message` is the whole text for a terminal, and `problems` is the same as data. */
export class RecipeError extends Data.TaggedError("RecipeError")<{
  readonly message: string
  readonly problems: ReadonlyArray<Problem>
}> {}

export type Report = (message: string, place?: Partial<Place>) => void

type Noted = Problem & Partial<Place>

const MOST_SHOWN = 50
const EXCERPT_WIDTH = 120
const WEBHOOK = /notify|hook/i
const ADDRESS = /(?<=https?:\/\/)\w[^\s"',}\]]*/gi
/** A value that the recipe writes out, of an option that may hold a password. */
const TYPED =
  /(?<=\b(?:text|totp|password|authorization|cookie)["']?:\s+)(?!["']?\$\{)(?:"[^"]*"?|'[^']*'?|[^,}\s][^,}]*)/gi

const stars = (text: string): string => "*".repeat(text.length)

/** Gathers problems, so that a user hears of all of them at once. */
export class Problems {
  // Keyed, since a value that aliases repeat is checked once for each use.
  readonly #noted = new Map<string, Noted>()
  readonly #concealed: Array<string> = []

  readonly report: Report = (message, place) => {
    const noted = { ...place, message }
    this.#noted.set(headline(noted), noted)
  }

  /** Keeps a secret that the recipe writes out from being quoted. */
  conceal(secret: string): void {
    if (secret.trim() !== "") this.#concealed.push(secret.trim())
  }

  readonly #masked = (noted: Noted): Noted => {
    const mask = (text: string): string => this.#concealed.reduce((rest, each) => rest.replaceAll(each, stars), text)
    // Where the YAML or the step's name is at fault, nothing tells which option is the secret.
    const isWebhook = WEBHOOK.test(noted.source ?? "")
    const maskAll = (text: string): string => (isWebhook ? mask(text).replace(ADDRESS, stars) : mask(text))
    return {
      ...noted,
      message: maskAll(noted.message),
      source: noted.source && maskAll(noted.source).replace(TYPED, stars),
    }
  }

  get any(): boolean {
    return this.#noted.size > 0
  }

  toError(): RecipeError {
    const byFile = Map.groupBy(this.#noted.values(), ({ file }) => file)
    const all = [...byFile.values()].flatMap((noted) => noted.toSorted(byPosition)).map(this.#masked)
    const shown = all.slice(0, MOST_SHOWN).map((noted) => [headline(noted), ...excerpt(noted)].map(plain).join("\n"))
    const rest = all.length > MOST_SHOWN ? ` The first ${MOST_SHOWN} are shown.` : ""
    const total = all.length > 1 ? [`The recipe has ${all.length} problems.${rest}`] : []
    return new RecipeError({
      message: [...shown, ...total].join("\n\n"),
      problems: all.map(({ source: _source, ...problem }) => problem),
    })
  }
}

const byPosition = (a: Noted, b: Noted): number => (a.line ?? 0) - (b.line ?? 0) || (a.column ?? 0) - (b.column ?? 0)

/** One character for one, so that the caret stays in place and a recipe cannot drive the terminal. */
const plain = (line: string): string => line.replace(/[\p{Cc}\p{Bidi_Control}]/gu, " ")

function headline({ file, line, column, message }: Noted): string {
  const position = [file, line, column].filter((part) => part !== undefined).join(":")
  return position ? `${position}: ${message}` : message
}

function excerpt({ line, column, source }: Noted): Array<string> {
  if (line === undefined || column === undefined || source === undefined) return []
  const start = column > EXCERPT_WIDTH ? column - EXCERPT_WIDTH / 2 : 0
  const gutter = " ".repeat(String(line).length)
  return [`  ${line} | ${source.slice(start, start + EXCERPT_WIDTH)}`, `  ${gutter} | ${"^".padStart(column - start)}`]
}
