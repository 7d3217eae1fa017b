import { isDeepStrictEqual } from "node:util"
import { scanRecipe } from "../engine/cli/scan-recipe.ts"
import type { RecipeSource } from "../engine/recipe/recipe.ts"
import { withScheme } from "../engine/site/typed.ts"
import { numeral } from "../schemas/count.ts"
import { CHECKS, DEVICES, type Choice } from "./choices.ts"

/** The form of a new audit, as it was filled in. */
export interface Form {
  readonly address: string
  readonly crawl: boolean
  readonly maxPages: string
  readonly explore: boolean
  readonly devices: ReadonlyArray<string>
  readonly checks: ReadonlyArray<string>
  readonly note: string
}

/** What to mend, by field. */
export type Faults = Partial<Record<keyof Form, string>>

const MOST_PAGES = 2000
const LONGEST_NOTE = 200
/** Text that was copied from a chat or a document often brings invisible characters along. */
const MARGINS = /^[\s\p{Cf}]+|(?<![\s\p{Cf}])[\s\p{Cf}]+$/gu

const valuesOf = (choices: ReadonlyArray<Choice>): Array<string> => choices.map(({ value }) => value)

export const BLANK_FORM: Form = {
  address: "",
  crawl: false,
  maxPages: "25",
  explore: false,
  devices: ["desktop"],
  checks: valuesOf(CHECKS),
  note: "",
}

export function formOf(fields: URLSearchParams): Form {
  const ticked = (name: string, offered: ReadonlyArray<Choice>): Array<string> =>
    valuesOf(offered).filter((value) => fields.has(name, value))
  return {
    address: fields.get("address") ?? "",
    crawl: fields.has("crawl"),
    maxPages: fields.get("maxPages") ?? "",
    explore: fields.has("explore"),
    devices: ticked("devices", DEVICES),
    checks: ticked("checks", CHECKS),
    note: fields.get("note") ?? "",
  }
}

/** The web address that `typed` stands for. A path is not one: a folder is audited through a recipe. */
export function siteOf(typed: string): string | undefined {
  const text = typed.replace(MARGINS, "")
  const address = /^https?:\/\//i.test(text) ? text : withScheme(text)
  return URL.parse(address ?? "")?.href
}

function faultOfAddress(address: string, token: string): string | undefined {
  if (address.trim() === "") return "Enter the address of a page, such as example.com."
  const site = siteOf(address)
  if (site === undefined) return "That is not a web address. Enter one such as example.com or localhost:3000."
  // A run's address is stored, and is in every report.
  if (site.includes(token)) return "That holds this dashboard’s private address. Enter the address of your site."
  return undefined
}

function faultOfNote(note: string, token: string): string | undefined {
  if (note.includes(token)) return "Take this dashboard’s private address out of the note."
  return note.trim().length > LONGEST_NOTE ? `Shorten the note to ${LONGEST_NOTE} characters.` : undefined
}

/** In the order of the fields. */
export function faultsOf(form: Form, token: string): Faults {
  const pages = Number(form.maxPages)
  const isCap = Number.isInteger(pages) && pages >= 1 && pages <= MOST_PAGES
  const all = {
    address: faultOfAddress(form.address, token),
    maxPages: form.crawl && !isCap ? `Enter a number of pages from 1 to ${numeral(MOST_PAGES)}.` : undefined,
    devices: form.devices.length === 0 ? "Choose at least one device." : undefined,
    checks: form.checks.length === 0 ? "Choose at least one check." : undefined,
    note: faultOfNote(form.note, token),
  }
  return Object.fromEntries(Object.entries(all).filter(([, fault]) => fault !== undefined))
}

export const recipeOf = (site: string, form: Form): Record<string, unknown> =>
  scanRecipe(
    { site },
    {
      maxPages: form.crawl ? Number(form.maxPages) : undefined,
      explore: form.explore,
      devices: DEVICES.filter(({ value }) => form.devices.includes(value)).map(({ device }) => device),
      checks: form.checks,
    },
  )

/** The form that comes nearest to a run of a web address, if a command built its recipe. */
export function formLike(source: RecipeSource | undefined): Form | undefined {
  if (source === undefined || "file" in source) return undefined
  const { site, steps = [] } = source.inline as { site?: string; steps?: ReadonlyArray<string | object> }
  if (site === undefined || siteOf(site) === undefined) return undefined
  const options = new Map(steps.flatMap((step) => Object.entries(typeof step === "string" ? { [step]: {} } : step)))
  const devices: ReadonlyArray<unknown> = [options.get("device") ?? "desktop"].flat()
  return {
    address: site,
    crawl: options.has("crawl"),
    maxPages: String(options.get("crawl")?.maxPages ?? BLANK_FORM.maxPages),
    explore: options.has("explore"),
    devices: valuesOf(DEVICES.filter(({ device }) => devices.some((each) => isDeepStrictEqual(each, device)))),
    checks: valuesOf(CHECKS).filter((check) => options.has(check)),
    note: "",
  }
}
