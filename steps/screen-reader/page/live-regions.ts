import { sanitizeString } from "virtual-screen-reader:inner"
import { ancestryOf, attribute, queryRoots, type Root } from "../../../schemas/dom.ts"
import type { PageScope } from "../../../schemas/frame.ts"
import { isExposed, isRendered, isTrue, nativeModalIn } from "../../../schemas/scene/exposure.ts"
import type { RenderedElement } from "../../../schemas/scene/rendered.ts"
import { Scene } from "../../../schemas/scene/scene.ts"

// https://w3c.github.io/aria/#live_region_roles. What a region holds is compared from one change of the page to the
// next, so text that a class reveals is heard just as text that is inserted.

const REGIONS = "[aria-live], [role~=alert], [role~=status], [role~=log], output"
const POLITENESS: Readonly<Record<string, string>> = { alert: "assertive", status: "polite", log: "polite" }

/** A piece of a region's content. It is said as part of `whole`, the nearest element around it that is atomic. */
interface Piece {
  readonly text: string
  readonly whole: Element | undefined
}
type Pieces = ReadonlyMap<Node, Piece>

const roleOf = ({ attributes, localName }: RenderedElement): string =>
  attributes["role"]?.trim().split(/\s+/, 1)[0] ?? (localName === "output" ? "status" : "")

const politenessOf = (element: RenderedElement): string | undefined =>
  element.attributes["aria-live"]?.trim().toLowerCase() || POLITENESS[roleOf(element)]

function wholeAt(element: RenderedElement, around: Element | undefined): Element | undefined {
  const declared = element.attributes["aria-atomic"]
  if (declared !== undefined) return isTrue(declared) ? element.source : undefined
  return ["alert", "status"].includes(roleOf(element)) ? element.source : around
}

function piecesOf(region: RenderedElement): Pieces {
  const pieces = new Map<Node, Piece>()
  let gap = ""
  function add(node: Node, text: string, whole: Element | undefined): void {
    pieces.set(node, { text: (pieces.get(node)?.text ?? "") + gap + text, whole })
    gap = ""
  }
  function addContent(element: RenderedElement, whole: Element | undefined): void {
    for (const child of element.content) {
      if (child.nodeType === 3) {
        if (!element.isInvisible) add(child.source ?? element.source, child.textContent, whole)
        continue
      }
      // A region within a region speaks for itself.
      if (child.isHidden || politenessOf(child) !== undefined) continue
      const edge = child.getPropertyValue("display") === "inline" ? "" : " "
      gap ||= edge
      const isNamed = !child.isInvisible && (child.hasAttribute("alt") || child.hasAttribute("aria-label"))
      if (isNamed) add(child.source, ` ${child.computedName} `, whole)
      else addContent(child, wholeAt(child, whole))
      gap ||= edge
    }
  }
  addContent(region, wholeAt(region, undefined))
  return pieces
}

const textOf = (pieces: Iterable<Piece>): string => sanitizeString(Array.from(pieces, ({ text }) => text).join(""))

function changesIn(region: RenderedElement, before: Pieces, now: Pieces): Array<string> {
  if (textOf(before.values()) === textOf(now.values())) return []
  const relevant = region.attributes["aria-relevant"] ?? "additions text"
  const added = new Set(
    [...now].filter(([node, { text }]) => before.get(node)?.text.trim() !== text.trim()).map(([, piece]) => piece),
  )
  const wholes = new Set([...added].filter(({ text }) => text.trim()).map(({ whole }) => whole))
  const said = [...now.values()].filter((piece) => added.has(piece) || (piece.whole && wholes.has(piece.whole)))
  const removed = textOf([...before].filter(([node]) => !now.has(node)).map(([, piece]) => piece))
  return [
    /\b(all|additions|text)\b/.test(relevant) ? textOf(said) : "",
    /\b(all|removals)\b/.test(relevant) && removed ? `removal: ${removed}` : "",
  ].filter(Boolean)
}

/** The live regions of one document, as they were when last looked at. */
export class LiveRegions {
  readonly #scope: PageScope
  #known = new Map<Element, Pieces>()

  constructor(scope: PageScope) {
    this.#scope = scope
  }

  /** What is announced of the changes since the last call. */
  changes(roots: ReadonlyArray<Root>): Array<string> {
    const scope = this.#scope
    const before = this.#known
    this.#known = new Map()
    const elements = queryRoots(roots, REGIONS).filter((element) => isRendered(scope, element))
    if (elements.length === 0) return []
    const scene = new Scene(scope, roots)
    const modal = nativeModalIn(scope, roots)
    return elements.flatMap((element) => {
      const region = scene.of(element)
      const politeness = politenessOf(region)
      if (politeness !== "polite" && politeness !== "assertive") return []
      // A region that arrives with its content has not changed, and only an alert is announced for arriving.
      const last = before.get(element) ?? (roleOf(region) === "alert" ? new Map() : undefined)
      const isBusy = ancestryOf(element).some((each) => isTrue(attribute(each, "aria-busy")))
      const now = isBusy && last ? last : piecesOf(region)
      this.#known.set(element, now)
      if (!last || !isExposed(scope, element, modal)) return []
      return changesIn(region, last, now).map((text) => `${politeness}: ${text}`)
    })
  }
}
