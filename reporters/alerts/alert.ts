import type { Defect, Results } from "../../schemas/results.ts"
import type { ReporterContext } from "../../schemas/step.ts"
import { addressOf } from "../digest/address.ts"
import { variantOf } from "../digest/coverage.ts"
import { exampleOf, indexViews, reachOf } from "../digest/defects.ts"
import { plainLine, shortened } from "../text/plain.ts"
import { anchorFinder, recipeAnchor, type Anchor } from "./anchor.ts"

/** A defect as a code host shows it: one message at one place in the repository. */
export interface Alert extends Anchor {
  readonly message: string
}

export const brief = (text: string, length = 500): string => plainLine(shortened(text, length))

/** Whether a defect that is absent from these results may be taken for fixed. */
export const isWhole = ({ status, filter }: Results): boolean => status === "complete" && filter === undefined

export function alertMaker(results: Results, context: ReporterContext): (defect: Defect) => Alert {
  const viewOf = indexViews(results)
  const anchorOf = anchorFinder(results, context)
  return (defect) => {
    const occurrence = exampleOf(defect)
    const title = brief(defect.title).replace(/\.?$/, ".")
    if (!occurrence) return { ...recipeAnchor(results), message: title }
    const view = viewOf(occurrence.view)
    const { href, label } = addressOf(view.url, results.run)
    const place = `${brief(href ?? label)} on ${brief(variantOf(view))}`
    const where = `At ${brief(occurrence.selector)} in ${place}; ${reachOf(defect, viewOf)}.`
    return { ...anchorOf(occurrence, view), message: `${title} ${brief(occurrence.message)} ${where}` }
  }
}
