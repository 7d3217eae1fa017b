import { ancestryOf, matches } from "../../../../schemas/dom.ts"
import type { ElementRef, PageScope } from "../../../../schemas/frame.ts"
import { recording } from "../../page/recording.ts"
import { activeIn, holds, labelOf } from "../../page/stops.ts"

// A link to a place on its own page, among the first stops, that says it skips or that only focus shows.

export interface SkipLink {
  readonly element: ElementRef
  readonly fragment: string
  /** Its words say what it is for. */
  readonly isNamed: boolean
}

const SKIPS =
  /\b(skip|jump to|(go|straight) to (the )?(main|content)|main content)\b|springen|zum (haupt)?inhalt|au contenu|al contenido|al contenuto|naar (de )?(hoofd)?inhoud|para o conteúdo/i

function targetOf({ document }: PageScope, fragment: string): Element | undefined {
  const names = [fragment, new URLSearchParams(`a=${fragment.replaceAll("+", "%2B")}`).get("a") ?? ""]
  return names.map((name) => document.getElementById(name) ?? document.getElementsByName(name)[0]).find(Boolean)
}

export function skipLinks(scope: PageScope, stops: ReadonlyArray<ElementRef>): Array<SkipLink> {
  const { hidden } = recording(scope).scene
  const [here] = scope.document.URL.split("#")
  return stops.flatMap((element) => {
    const link = scope.element(element) as HTMLAnchorElement
    if (!matches(link, "a[href*='#']") || typeof link.href !== "string") return []
    const [page, fragment = ""] = link.href.split("#")
    const isNamed = SKIPS.test(labelOf(link))
    const isConcealed = fragment !== "" && ancestryOf(link).some((outer) => hidden.has(outer))
    return page === here && !/^[!/]/.test(fragment) && (isNamed || isConcealed) ? { element, fragment, isNamed } : []
  })
}

/** What the fragment names, and whether focus has got as far as that. */
export function skipTarget(scope: PageScope, fragment: string): "missing" | "hidden" | "ahead" | "reached" {
  const target = targetOf(scope, fragment)
  if (!target) return "missing"
  if (!target.checkVisibility() && scope.window.getComputedStyle(target).display !== "contents") return "hidden"
  const active = activeIn(scope.document)
  if (!active || holds(target, active)) return "reached"
  const inDocument = ancestryOf(active).find((outer) => outer.getRootNode() === scope.document) ?? active
  return target.compareDocumentPosition(inDocument) & Node.DOCUMENT_POSITION_FOLLOWING ? "reached" : "ahead"
}
