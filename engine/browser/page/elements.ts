import type { ElementRef, PageScope } from "../../../schemas/frame.ts"
import type { Box } from "../../../schemas/results.ts"
import { PASSWORD_FIELD } from "../../../schemas/secret-fields.ts"
import { componentOf, labelOf } from "../../defects/component.ts"
import { isVisible, matches, parentOf, queryAll, read } from "../../../schemas/dom.ts"
import { lineageMaker } from "./lineage.ts"
import { rowsMaker, type PageRow } from "./rows.ts"
import { selectorMaker } from "./selector.ts"
import { traitOf } from "./trait.ts"
import { matchesAround } from "./within.ts"

// What a report needs to know of the elements that checks have pointed at.

const LONGEST_HTML = 400
/** Past this many descendants, the markup would be too long anyway, and serializing it is slow. */
const MOST_DESCENDANTS = 30
const LONGEST_PATH = 12

export interface Described {
  readonly ref?: ElementRef
  readonly selector: string
  readonly html: string
  readonly path: string
  readonly component: string
  readonly trait?: string
  readonly rows: ReadonlyArray<PageRow>
  /** For its document and each shadow tree around it, outermost first: the selectors that match around it. */
  readonly matches: ReadonlyArray<ReadonlyArray<string>>
}

export interface Question {
  /** Each a reference, a selector, or null for the page itself. A repeated selector moves on to its next match. */
  readonly targets: ReadonlyArray<ElementRef | string | null>
  readonly selectors: ReadonlyArray<string>
}

/** A server may fill a password in, and some frameworks copy what is typed into the attribute. */
const FILLED_PASSWORD = `input[value]${PASSWORD_FIELD}, iframe[srcdoc*=password i]`
const MAY_HOLD_IT = new Set(["value", "srcdoc"])

function markupOf(element: Element): string {
  const isPassword = matches(element, FILLED_PASSWORD)
  const holdsPassword = isPassword || Element.prototype.querySelector.call(element, FILLED_PASSWORD) !== null
  const isSmall = Element.prototype.getElementsByTagName.call(element, "*").item(MOST_DESCENDANTS) === null
  const whole = isSmall && !holdsPassword ? read(element, "outerHTML") : undefined
  if (whole !== undefined && whole.length <= LONGEST_HTML) return whole
  const kept = [...read(element, "attributes")].filter(({ name }) => !isPassword || !MAY_HOLD_IT.has(name))
  const attributes = kept.map(({ name, value }) => {
    const shown = value.length > 100 ? `${value.slice(0, 100)}…` : value
    return ` ${name}="${shown.replaceAll("&", "&amp;").replaceAll('"', "&quot;")}"`
  })
  return `<${read(element, "localName")}${attributes.slice(0, 20).join("")}>…`.toWellFormed()
}

function find(document: Document, selector: string): Array<Element> {
  try {
    return queryAll(document, selector)
  } catch {
    return []
  }
}

export function describe(scope: PageScope, { targets, selectors }: Question): Array<Described> {
  const selectorOf = selectorMaker()
  const matches = new Map<string, Array<Element>>()
  const lineageOf = lineageMaker()
  const rowsOf = rowsMaker()

  function resolve(target: ElementRef | string | null): Element | undefined {
    if (typeof target !== "string") return target ? scope.element(target) : scope.document.documentElement
    const left = matches.get(target) ?? find(scope.document, target)
    matches.set(target, left)
    return left.length > 1 ? left.shift() : left[0]
  }

  return targets.map((target) => {
    const element = resolve(target)
    // A plugin may report an element that is missing.
    if (!element)
      return { selector: target as string, html: "", path: "", component: target as string, rows: [], matches: [] }
    const lineage = lineageOf(element)
    const labels = lineage.slice(0, LONGEST_PATH).map(labelOf).reverse()
    const path = [...(lineage.length > LONGEST_PATH ? ["…"] : []), ...labels].join(" > ")
    const selector = read(element, "isConnected") ? selectorOf(element) : (labels.at(-1) ?? "")
    return {
      ref: scope.ref(element),
      selector,
      html: markupOf(element),
      path,
      component: componentOf(lineage),
      trait: traitOf(element),
      rows: rowsOf(element),
      matches: selectors.length > 0 ? matchesAround(element, selectors) : [],
    }
  })
}

let scrolled = new Map<Element, { top: number; left: number }>()

/** Scrolls the element into view, and gives its box in its frame's viewport. One with no box is stood for by its parent. */
export function bringIntoView(scope: PageScope, ref: ElementRef): Box {
  let element = scope.element(ref)
  while (!isVisible(element)) {
    const parent = parentOf(element)
    if (!parent) break
    element = parent
  }
  for (let at: Element | undefined = element; at; at = parentOf(at)) {
    if (!scrolled.has(at)) scrolled.set(at, { top: read(at, "scrollTop"), left: read(at, "scrollLeft") })
  }
  const boxOf = (): DOMRect => Element.prototype.getBoundingClientRect.call(element)
  const { top, bottom, height } = boxOf()
  const viewport = scope.window.innerHeight
  // The middle is where a sticky header is least likely to cover it.
  const block = height > viewport / 2 ? "start" : top >= 0 && bottom <= viewport ? "nearest" : "center"
  Element.prototype.scrollIntoView.call(element, { behavior: "instant", block, inline: "nearest" })
  const { x, y, width } = boxOf()
  return { x, y, width, height }
}

/** Where a frame's viewport starts, within the viewport around it. */
export function originOf(scope: PageScope, ref: ElementRef): { x: number; y: number } {
  const owner = scope.element(ref)
  const { x, y } = owner.getBoundingClientRect()
  const { paddingLeft, paddingTop } = scope.window.getComputedStyle(owner)
  return { x: x + owner.clientLeft + parseFloat(paddingLeft), y: y + owner.clientTop + parseFloat(paddingTop) }
}

export function scrollBack(): void {
  for (const [element, { top, left }] of scrolled) {
    if (read(element, "scrollTop") !== top || read(element, "scrollLeft") !== left) {
      element.scrollTo({ behavior: "instant", top, left })
    }
  }
  scrolled = new Map()
}

/** The address of the picture that the element shows, or holds. */
export function imageOf(scope: PageScope, ref: ElementRef): string | undefined {
  const element = scope.element(ref)
  const image = element.matches("img, input[type=image]") ? element : element.querySelector(":scope > img")
  const { currentSrc, src } = (image ?? {}) as Partial<HTMLImageElement>
  return currentSrc || src || undefined
}
