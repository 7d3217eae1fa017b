import { attribute, isElement, matches, read } from "../../../schemas/dom.ts"
import type { ElementRef } from "../../../schemas/frame.ts"
import { remembered } from "../../../schemas/remembered.ts"
import type { Facts } from "../page/facts.ts"
import type { PageRule } from "../rule.ts"
import { controlsOf, hasScripts, isSafeToClick } from "../text/controls.ts"
import { isPerceived, isText, nodesIn } from "../text/nodes.ts"
import { keyOf } from "./piece.ts"
import { isHeading, isLandmark, outwardLinksOf, pagesToBypass, targetsOf } from "./ways.ts"

const MOST_PIECES = 1500
const MOST_LINKS = 20
/** Only the first pieces can be watched while a control is tried. */
const MOST_WATCHED = 200
const TOGGLES = /\b(toggle|hide|collapse)\b/i
const FILE = /\.(pdf|zip|gz|xz|bz2|png|jpe?g|gif|svg|webp|mp[34]|webm|ogg|txt|csv|xml|json|ics|rss|docx?|xlsx?)$/i

export interface Piece {
  readonly key: string
  readonly isLink: boolean
  readonly element?: ElementRef
}

/** An element that may help a user past repeated blocks. It holds the pieces from `from` up to `to`. */
export interface Mark {
  readonly kind: "heading" | "unseen-heading" | "landmark" | "main" | "target" | "details" | "control" | "frame"
  readonly from: number
  readonly to: number
  /** A control whose name says that it hides something. */
  readonly toggle?: { readonly element: ElementRef; readonly name: string }
}

/** What a user perceives of a page, in order. */
export interface Outline {
  readonly pieces: Array<Piece>
  readonly marks: Array<Mark>
  readonly links: Array<{ readonly url: string; readonly name: string }>
  readonly hasScripts: boolean
  /** The page goes on past its last piece. */
  readonly isCut: boolean
}

function linksOf(facts: Facts): Outline["links"] {
  const byPath = new Map<string, Outline["links"][number]>()
  for (const link of outwardLinksOf(facts)) {
    if (byPath.size >= MOST_LINKS) break
    if (byPath.has(link.pathname) || FILE.test(link.pathname) || !facts.isExposed(link)) continue
    byPath.set(link.pathname, { url: link.href, name: facts.nameOf(link) })
  }
  return [...byPath.values()]
}

function kindsOf(element: Element, facts: Facts): Array<Mark["kind"]> {
  if (isHeading(element, facts) && facts.isExposed(element))
    return [facts.isVisible(element) ? "heading" : "unseen-heading"]
  if (isLandmark(element, facts)) return [facts.roleOf(element) === "main" ? "main" : "landmark"]
  if (matches(element, "details[open]")) return ["details"]
  return matches(element, "iframe") && facts.isVisible(element) ? ["frame"] : []
}

const outlineOf = remembered((facts: Facts): Outline => {
  const [pieces, marks]: [Array<Piece>, Array<Mark>] = [[], []]
  const controls = new Set(controlsOf(facts))
  const links = targetsOf(facts).filter(({ link }) => isPerceived(link, facts))
  const targets = new Set(links.map(({ target }) => target))

  function toggleOf(control: Element): Mark["toggle"] {
    const name = facts.isExposed(control) ? facts.nameOf(control) : ""
    return isSafeToClick(control) && TOGGLES.test(name) ? { element: facts.scope.ref(control), name } : undefined
  }

  function visit(element: Element, outer: { readonly isLink: boolean; readonly isHeading: boolean }): void {
    if (pieces.length >= MOST_PIECES || facts.scope.window.getComputedStyle(element).display === "none") return
    const from = pieces.length
    const within = {
      isLink: outer.isLink || matches(element, ":any-link"),
      isHeading: outer.isHeading || isHeading(element, facts),
    }
    function add(text: string): void {
      const key = keyOf(text, within.isHeading)
      if (key === "" || !isPerceived(element, facts)) return
      const watched = pieces.length < MOST_WATCHED ? facts.scope.ref(element) : undefined
      pieces.push({ key, isLink: within.isLink, element: watched })
    }
    if (read(element, "localName") === "img") add(attribute(element, "alt") ?? "")
    for (const node of nodesIn(element)) {
      if (isText(node)) add(node.data)
      else if (isElement(node)) visit(node, within)
    }
    const span = { from, to: pieces.length }
    for (const kind of kindsOf(element, facts)) marks.push({ kind, ...span })
    if (targets.has(element as HTMLElement)) marks.push({ kind: "target", ...span })
    if (controls.has(element) && isPerceived(element, facts))
      marks.push({ kind: "control", ...span, toggle: toggleOf(element) })
  }

  visit(facts.document.body, { isLink: false, isHeading: false })
  return { pieces, marks, links: linksOf(facts), hasScripts: hasScripts(facts), isCut: pieces.length >= MOST_PIECES }
})

/** The page's part of a rule that needs linked pages, unless the page alone `proves` the pass. */
export const outlining = (proves: (facts: Facts) => boolean): PageRule<Element, Outline> => ({
  appliesTo: pagesToBypass,
  expects: (_, facts) => (outwardLinksOf(facts).length === 0 || proves(facts) ? undefined : { note: outlineOf(facts) }),
})
