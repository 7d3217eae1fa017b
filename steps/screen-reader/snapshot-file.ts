import type { View } from "../../schemas/results.ts"
import { pathOf, placeOf } from "./place.ts"

const FORMAT = 1
const TITLE = /^# Curbcut transcript, format (\d+)$/
const LONGEST_NAME = 100
const MASK = "[…]"

export interface Snapshot {
  /** The name of the recipe that wrote it. Recipes may share a folder. */
  readonly recipe: string
  readonly lines: ReadonlyArray<string>
}

const oneLine = (text: string): string =>
  text
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim()
    .toWellFormed()

/** The id makes it unique, and the rest readable. It is a safe name on any system, whatever the page's address. */
export function fileNameOf(view: View): string {
  const page = view.journey ? "" : pathOf(view).replace(/^\/$/, "home")
  const words = [page, view.state, view.device, view.user]
    .join(" ")
    .toLowerCase()
    .match(/[a-z\d]+/g) ?? ["view"]
  return `${words.join("-").slice(0, LONGEST_NAME)}-${view.id.slice(0, 8)}.txt`
}

export interface Masking {
  /** The site's host and port. */
  readonly host: string
  readonly masks: ReadonlyArray<RegExp>
}

export function linesOf(transcript: ReadonlyArray<string>, heard: View["heard"], masking: Masking): Array<string> {
  const masked = (phrase: string): string =>
    masking.masks.reduce((text, mask) => text.replace(mask, MASK), oneLine(phrase).replaceAll(masking.host, "[site]"))
  return [...(heard ?? []).map((phrase) => `[heard] ${masked(phrase)}`), ...transcript.map(masked)]
}

export function formatSnapshot(view: View, { recipe, lines }: Snapshot): string {
  const header = [`# Curbcut transcript, format ${FORMAT}`, `# Recipe: ${recipe}`, `# View: ${placeOf(view)}`]
  return `${[...header.map(oneLine), "", ...lines].join("\n")}\n`
}

/** Throws the reason if the text is no snapshot of this format. Trimming drops a BOM and carriage returns. */
export function parseSnapshot(text: string): Snapshot {
  const lines = text.split("\n").map((line) => line.trim())
  const [title = "", recipe = "", , ...rest] = lines
  const format = TITLE.exec(title)?.[1]
  if (format === undefined) throw new Error("it is not a transcript in UTF-8")
  if (Number(format) !== FORMAT) throw new Error(`it has format ${format}, and this Curbcut reads format ${FORMAT}`)
  return { recipe: recipe.replace(/^# Recipe: /, ""), lines: rest.filter(Boolean) }
}

export const isOfRecipe = ({ recipe }: Snapshot, name: string): boolean => recipe === oneLine(name)
