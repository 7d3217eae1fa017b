import type { Defect, Results } from "../../schemas/results.ts"
import { indexViews, reachOf } from "../digest/defects.ts"
import { placeOf } from "../digest/shortfalls.ts"
import { firstToMend } from "../digest/urgency.ts"
import { plainLine, shortened } from "../text/plain.ts"
import { anchorFinder, recipeAnchor, type Anchor } from "./anchor.ts"

/** A defect as a code host shows it: one message at one place in the repository. */
export interface Alert extends Anchor {
  readonly message: string
}

export const brief = (text: string, length = 500): string => plainLine(shortened(text, length))

export function alertMaker(results: Results): (defect: Defect) => Alert {
  const viewOf = indexViews(results)
  const anchorOf = anchorFinder(results)
  return (defect) => {
    const occurrence = firstToMend(defect)
    const title = brief(defect.title).replace(/\.?$/, ".")
    if (!occurrence) return { ...recipeAnchor(results), message: title }
    const view = viewOf(occurrence.view)
    const where = `At ${brief(occurrence.selector)} in ${brief(placeOf(view, results))}; ${reachOf(defect, viewOf)}.`
    return { ...anchorOf(occurrence, view), message: `${title} ${brief(occurrence.message)} ${where}` }
  }
}
