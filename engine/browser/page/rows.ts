import { isAlike, signatureIn, type Signature } from "../../../schemas/matching/likeness.ts"
import type { Row } from "../../../schemas/results.ts"
import { signatureOf, type ElementNames } from "../../defects/component.ts"
import { isState } from "../../defects/names.ts"
import type { FramedRow } from "../../defects/rows.ts"
import { parentOf, read, rootOf } from "../../../schemas/dom.ts"
import { namesOf } from "./lineage.ts"

// Which rows of lists, tables and grids of cards hold an element. A row is one of several like siblings.

const ITEM_TAG = /^(li|tr|dt|dd|option|article)$/
const ITEM_ROLE = /^(listitem|row|option|treeitem|menuitem\w*|article|gridcell)$/
/** A further cell is a further column, which is written in the template. */
const CELL = /^(td|th)$/
const CARD_CONTENT = ":scope > :is(div, p, figure, h1, h2, h3, h4, h5, h6)"
const CARD_CLASS = /(^|[-_])(card|tile)$/i
/** The most kinds of sibling that one sibling is compared with, which keeps the time linear. */
const MOST_KINDS = 32

// Numbers that last from one call to the next, since the frames of a page are described one by one.
const numbers = new WeakMap<Element, number>()
let latest = 0

function numberOf(element: Element): number {
  if (!numbers.has(element)) numbers.set(element, ++latest)
  return numbers.get(element) as number
}

const isItem = ({ tag, role }: ElementNames): boolean => ITEM_TAG.test(tag) || ITEM_ROLE.test(role ?? "")

interface List {
  readonly signature: Signature
  readonly loose: boolean
  readonly rows: Array<Element>
}

/** With utility or generated classes alone, those are all that tells a card from the next section of the page. */
function looksOf(names: ElementNames): Omit<List, "rows"> {
  const signature = signatureIn(signatureOf(names))
  if (signature.markers.length > 0 || isItem(names)) return { signature, loose: false }
  return { signature: { tag: names.tag, markers: names.classes.filter((name) => !isState(name)) }, loose: true }
}

function listsAmong(siblings: Iterable<Element>): Array<List> {
  const lists: Array<List> = []
  const byLooks = new Map<string, List>()
  for (const sibling of siblings) {
    const { signature, loose } = looksOf(namesOf(sibling))
    if (CELL.test(signature.tag) || (signature.tag === "span" && signature.markers.length === 0)) continue
    const looks = [signature.tag, ...signature.markers].join(" ")
    let list = byLooks.get(looks) ?? lists.slice(0, MOST_KINDS).find((each) => isAlike(each.signature, signature))
    if (!list) lists.push((list = { signature, loose, rows: [] }))
    byLooks.set(looks, list)
    list.rows.push(sibling)
  }
  return lists
}

export type PageRow = Omit<FramedRow, "frame">

/** The rows around an element, as seen from inside it. A `span` is a wrapper. */
const through = (rows: ReadonlyArray<PageRow>, tag: string): Array<PageRow> =>
  rows.map((row) => (row.loose && tag !== "span" ? { ...row, via: `${row.via ?? ""} ${tag}` } : row))

/** Gives the rows around an element, outermost first. One maker serves one moment of a page. */
export function rowsMaker(): (element: Element) => Array<PageRow> {
  const rows = new Map<Element, Row>()
  const sorted = new Set<ParentNode>()
  const chains = new Map<Element, Array<PageRow>>()

  function rowOf(element: Element): Row | undefined {
    const parent = read(element, "parentElement")
    const holder = parent ?? rootOf(element)
    if (!sorted.has(holder)) {
      sorted.add(holder)
      for (const list of listsAmong(parent ? read(parent, "children") : holder.children)) {
        const [first, second] = list.rows
        if (!first || !second) continue
        const { loose } = list
        for (const row of list.rows)
          rows.set(row, { list: numberOf(first), row: numberOf(row), ...(loose && { loose }) })
      }
    }
    return rows.get(element)
  }

  function chainOf(element: Element | undefined): Array<PageRow> {
    if (!element) return []
    const row = rowOf(element)
    const chain = chains.get(element) ?? [
      ...through(chainOf(parentOf(element)), read(element, "localName")),
      ...(row ? [row] : []),
    ]
    chains.set(element, chain)
    return chain
  }

  // Two buttons side by side are two copies. An element is a row itself only if it is an item of a list, or a card.
  return (element) => {
    const names = namesOf(element)
    const isCard = (): boolean =>
      rowOf(element)?.loose !== true &&
      names.tag !== "button" &&
      (names.classes.some((name) => CARD_CLASS.test(name)) ||
        Element.prototype.querySelector.call(element, CARD_CONTENT) !== null)
    return chainOf(isItem(names) || isCard() ? element : parentOf(element))
  }
}
