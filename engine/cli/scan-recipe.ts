import path from "node:path"
import type { DeviceMap } from "../../schemas/device/options.ts"
import type { Impact, Standard } from "../../schemas/vocabulary.ts"
import { accessSteps, variantSteps, type ViewChoices } from "./view-flags.ts"

/** Whatever is left out keeps the default that a recipe has. */
export interface ScanChoices extends ViewChoices {
  readonly crawl?: boolean
  readonly maxPages?: number | undefined
  /** In place of `device`, where not all are presets. */
  readonly devices?: ReadonlyArray<string | DeviceMap>
  /** The names of check steps. By default, axe. */
  readonly checks?: ReadonlyArray<string>
  readonly failOn?: Impact | "none" | undefined
  readonly standard?: Standard | undefined
  readonly baseline?: string | undefined
  /** The model that plays them, and their names. */
  readonly cast?: { readonly model: string; readonly names: ReadonlyArray<string> } | undefined
  /** A model, as provider/model. */
  readonly explain?: string | undefined
}

export interface ScanTarget {
  /** An address with its scheme, or an absolute path. */
  readonly site: string
  /** The pages to audit by name. Without them, the site's own address is the one page. */
  readonly pages?: ReadonlyArray<string>
}

export const crawls = ({ crawl = false, maxPages }: ScanChoices): boolean => crawl || maxPages !== undefined

/** A name for the recipe of a site: its host, or the last part of its path. */
export const nameOf = (site: string): string => URL.parse(site)?.host || path.basename(site) || "site"

/** The recipe that a command with no recipe file stands for. */
export function scanRecipe({ site, pages }: ScanTarget, choices: ScanChoices): Record<string, unknown> {
  const { maxPages, failOn, standard, baseline, devices, checks = ["axe"] } = choices
  const steps = accessSteps(choices)
  if (crawls(choices)) steps.push(maxPages === undefined ? "crawl" : { crawl: { maxPages } })
  if (pages !== undefined) steps.push({ pages })
  if (devices !== undefined) steps.push({ device: devices })
  steps.push(...variantSteps(choices), ...checks)
  for (const name of choices.cast?.names ?? []) steps.push({ persona: { name, model: choices.cast?.model } })
  if (baseline !== undefined) steps.push({ baseline })
  if (choices.explain !== undefined) steps.push({ explain: { model: choices.explain } })
  if (failOn !== undefined) steps.push({ gate: { failOn } })
  return { version: 1, name: nameOf(site), site, ...(standard && { standard }), steps }
}
