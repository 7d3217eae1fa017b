import { clipped, ifUntrusted, untrusted } from "../../schemas/answer.ts"
import type { Defect, Occurrence, Results } from "../../schemas/results.ts"
import { exampleOf, indexViews, reachOf } from "../digest/defects.ts"
import { placeOf } from "../digest/shortfalls.ts"
import { standingOf } from "../digest/standing.ts"

type Told = Record<string, unknown>

export interface Teller {
  occurrence(this: void, occurrence: Occurrence): Told
  /** With the occurrence that stands for it. */
  defect(this: void, defect: Defect): Told
  /** Enough to know it again. */
  briefly(this: void, defect: Defect): Told
}

export function tellerOf(results: Results): Teller {
  const viewOf = indexViews(results)

  const occurrence: Teller["occurrence"] = ({ view, selector, html, announcement, message }) => ({
    where: untrusted(placeOf(viewOf(view), results)),
    selector: untrusted(selector),
    // Indentation would use up the room for the markup.
    element: untrusted(html.replace(/\s+/g, " ")),
    announcement: announcement === null ? "A screen reader never reaches it." : ifUntrusted(announcement),
    problem: untrusted(message),
  })

  const heading = (defect: Defect): Told => ({
    id: defect.id,
    rule: clipped(defect.rule),
    kind: defect.kind,
    impact: defect.impact,
    standing: standingOf(defect) === "open" ? undefined : standingOf(defect),
    reach: reachOf(defect, viewOf),
  })

  return {
    occurrence,
    defect(defect) {
      const example = exampleOf(defect)
      return {
        ...heading(defect),
        title: clipped(defect.title),
        wcag: defect.wcag,
        ...(example && occurrence(example)),
        fix: defect.fix && clipped(defect.fix),
      }
    },
    briefly: (defect) => ({ ...heading(defect), selector: ifUntrusted(exampleOf(defect)?.selector) }),
  }
}
