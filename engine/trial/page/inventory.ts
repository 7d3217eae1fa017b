import { attribute, matches, read, rootsOf } from "../../../schemas/dom.ts"
import type { PageScope } from "../../../schemas/frame.ts"
import { CONTROLS, pageAreaOf, presenceReader, type Presence, type Way } from "./presence.ts"

// A document's content before a patch, and what has become of it afterwards.

const KINDS = [
  ["link", "a[href], area[href]"],
  ["field", "input:not([type=hidden i], [type=button i], [type=submit i], [type=reset i]), select, textarea"],
  ["control", `${CONTROLS}, [role=button i], [role=link i]`],
  ["picture", "img, svg, canvas, [role=img i]"],
  ["embedded content", "iframe, object, embed, video, audio"],
  ["heading", "h1, h2, h3, h4, h5, h6, [role=heading i]"],
] as const

const LOSSES: Readonly<Record<Way, (what: string) => string>> = {
  seen: (what) => `hides ${what} from sight`,
  heard: (what) => `hides ${what} from assistive technology`,
  used: (what) => `puts ${what} out of use`,
}

/** Checks pass over what is disabled, and what lies behind a dialog. So to add either can silence one. */
const EXEMPTING = ":disabled, [aria-disabled=true i], dialog[open]"

const exemptionsIn = (document: Document): number =>
  [...rootsOf(document)].reduce((count, root) => count + root.querySelectorAll(EXEMPTING).length, 0)

interface Piece extends Presence {
  readonly node: Element | Text
  /** As a message names it. */
  readonly label: string
  /** What other pieces must supply if this one is taken out: its words, or its kind and address. */
  readonly parts: ReadonlyArray<string>
  /** It loads what it shows. */
  readonly hasSource: boolean
}

function describe(node: Element | Text): Pick<Piece, "label" | "parts"> | undefined {
  if (node.nodeType === Node.TEXT_NODE) {
    const parts = node.nodeValue?.match(/\S+/g)
    return parts ? { label: `the text "${parts.slice(0, 6).join(" ")}"`, parts } : undefined
  }
  const element = node as Element
  const [kind] = KINDS.find(([, selector]) => matches(element, selector)) ?? []
  const address = attribute(element, "href") ?? attribute(element, "src") ?? ""
  return kind && { label: kind === "embedded content" ? kind : `a ${kind}`, parts: [`${kind} ${address}`] }
}

export class Inventory {
  readonly #scope: PageScope
  readonly #page: ReturnType<typeof pageAreaOf>
  readonly #element: Element
  readonly #before: ReadonlyArray<Piece>
  readonly #exemptions: number

  /** `element` is the one to be patched, which counts as content even if it is empty. */
  constructor(scope: PageScope, element: Element) {
    this.#scope = scope
    this.#page = pageAreaOf(scope)
    this.#element = element
    this.#before = this.#take(element)
    this.#exemptions = exemptionsIn(scope.document)
  }

  #take(patched: Element): Array<Piece> {
    const { document } = this.#scope
    const presenceOf = presenceReader(this.#scope, this.#page)
    const pieces: Array<Piece> = []
    for (const root of rootsOf(document)) {
      const walker = document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT)
      while (walker.nextNode()) {
        const node = walker.currentNode as Element | Text
        const described = describe(node) ?? (node === patched ? { label: "the element", parts: [] } : undefined)
        if (!described) continue
        const hasSource = node.nodeType === Node.ELEMENT_NODE && matches(node as Element, "[src], [srcset], [data]")
        pieces.push({ node, ...described, hasSource, ...presenceOf(node) })
      }
    }
    return pieces
  }

  /** The first thing that has been lost, as the end of "It …". `heir` stands where the element did. */
  lossBeside(heir: Element): string | undefined {
    if (!read(heir, "isConnected")) return "removes the element"
    const after = new Map(this.#take(heir).map((piece) => [piece.node, piece]))
    const old = new Set(this.#before.map(({ node }) => node))
    const supply = new Map<string, Array<Piece>>()
    for (const piece of after.values().filter(({ node }) => !old.has(node)))
      for (const part of piece.parts) supply.set(part, [...(supply.get(part) ?? []), piece])

    for (const { node, label, parts, hasSource, ways, veils } of this.#before) {
      if (ways.size === 0) continue
      const kept = after.get(node)
      // A control that becomes a link, or a field of another kind, is still there.
      const standIn = node === this.#element ? after.get(heir) : undefined
      const isUpgrade = standIn && (parts.length === 0 || (parts[0] === "control " && standIn.ways.has("used")))
      const heirs = kept ? [kept] : isUpgrade ? [standIn] : parts.map((part) => supply.get(part)?.shift())
      for (const each of heirs) {
        if (!each || each.parts.length < Math.min(parts.length, 1)) return `removes ${label}`
        if (hasSource && !each.hasSource) return `empties ${label}`
        const lost = [...ways].find((way) => !each.ways.has(way) || (way === "seen" && each.veils > veils))
        if (lost) return LOSSES[lost](label)
      }
    }
    return exemptionsIn(this.#scope.document) > this.#exemptions ? "disables or covers a part of the page" : undefined
  }
}
