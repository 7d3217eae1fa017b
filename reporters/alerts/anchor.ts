import path from "node:path"
import { unescape } from "node:querystring"
import type { Occurrence, Results, View } from "../../schemas/results.ts"
import type { ReporterContext } from "../../schemas/step.ts"
import { addressOf } from "../digest/address.ts"
import { regionFinder, type Region, type RegionOf } from "./lines.ts"

/** A place in the repository. GitHub refuses a whole upload in which one location is a page's address. */
export interface Anchor {
  readonly file: string
  readonly region: Region
}

/** Where `curbcut init` puts a recipe, so that the alerts of a `scan` carry over to one. */
const DEFAULT_RECIPE = "curbcut.yaml"
const FIRST_LINE: Region = { startLine: 1, startColumn: 1, endLine: 1, endColumn: 2 }

function inRepository(file: string | undefined): string | undefined {
  const name = file?.replaceAll("\\", "/")
  return name === undefined || path.win32.isAbsolute(name) || name.split("/").includes("..") ? undefined : name
}

export const recipeAnchor = ({ run }: Results): Anchor => ({
  file: inRepository(run.recipe) ?? DEFAULT_RECIPE,
  region: FIRST_LINE,
})

/** Anchors on the file that was served, if the folder is in the repository and still holds it. Else on the recipe. */
export function anchorFinder(
  results: Results,
  { source }: ReporterContext,
): (occurrence: Occurrence, view: View) => Anchor {
  const { run } = results
  const folder = inRepository(run.folder)
  const finders = new Map<string, RegionOf | undefined>()

  function finderOf(name: string): RegionOf | undefined {
    if (!finders.has(name)) {
      const bytes = source?.(name)
      finders.set(name, bytes && regionFinder(new TextDecoder().decode(bytes)))
    }
    return finders.get(name)
  }

  function inFolder(address: string | undefined, occurrence: Occurrence): Anchor | undefined {
    if (folder === undefined || address === undefined) return undefined
    const { label, href } = addressOf(address, run)
    if (href !== undefined || !label.startsWith("/")) return undefined
    // From the root, `..` leads nowhere.
    const page = path.posix.normalize(unescape(label.replace(/[?#].*/s, "")).replaceAll("\\", "/"))
    const names = page.endsWith("/") ? [`${page}index.html`] : [page, `${page}.html`]
    const file = names.map((name) => path.posix.join(folder, name)).find(finderOf)
    if (file === undefined) return undefined
    const selector = occurrence.selector.split(" >>> ").at(-1) ?? ""
    const region = finderOf(file)?.({ html: occurrence.html, selector }) ?? FIRST_LINE
    return { file, region }
  }

  return (occurrence, view) =>
    inFolder(occurrence.frame, occurrence) ?? inFolder(view.finalUrl ?? view.url, occurrence) ?? recipeAnchor(results)
}
