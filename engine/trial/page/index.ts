import { ancestryOf, read } from "../../../schemas/dom.ts"
import type { Patch } from "../../../schemas/explanation.ts"
import type { ElementRef, PageScope } from "../../../schemas/frame.ts"
import type { Surroundings } from "../../../schemas/step.ts"
import { INTO, selectorMaker } from "../../browser/page/selector.ts"
import { edit } from "./edits.ts"
import { Inventory } from "./inventory.ts"
import { markupOf } from "./markup.ts"
import { Refusal } from "./vetting.ts"

// The side of a trial that runs in the document which holds the element.

const MARKUP_BUDGET = 2500
const STYLES =
  "display position width height padding color font-size font-weight line-height text-decoration-line outline overflow"

interface Found {
  readonly element: Element
  /** What is left of the selector, where the element is a frame that it leads into. */
  readonly rest: string
}

function find(document: Document, selector: string): Found | undefined {
  const parts = selector.split(INTO)
  let root: Document | ShadowRoot = document
  for (;;) {
    const element: Element | null = root.querySelector(parts.shift() ?? "")
    if (!element) return undefined
    if (parts.length === 0 || !element.shadowRoot) return { element, rest: parts.join(INTO) }
    root = element.shadowRoot
  }
}

/** A plugin's finding may have a selector that is none. */
function tryFind(document: Document, selector: string): Found | undefined {
  try {
    return find(document, selector)
  } catch {
    return undefined
  }
}

export function locate(scope: PageScope, selector: string): { ref: ElementRef; rest: string } | null {
  const found = tryFind(scope.document, selector)
  return found ? { ref: scope.ref(found.element), rest: found.rest } : null
}

export function surroundingsOf(scope: PageScope, ref: ElementRef): Surroundings {
  const element = scope.element(ref)
  const styleOf = (each: Element): CSSStyleDeclaration => scope.window.getComputedStyle(each)
  const backgrounds = ancestryOf(element).map((each) => styleOf(each).backgroundColor)
  const parent = read(element, "parentElement")
  const ancestor = (parent && read(parent, "parentElement")) ?? parent
  return {
    markup: markupOf(element, MARKUP_BUDGET),
    around: ancestor ? markupOf(ancestor, MARKUP_BUDGET, element) : "",
    styles: {
      ...Object.fromEntries(STYLES.split(" ").map((name) => [name, styleOf(element).getPropertyValue(name)])),
      "background-color behind it": backgrounds.find((color) => color !== "rgba(0, 0, 0, 0)") ?? "rgb(255, 255, 255)",
    },
  }
}

export interface Order {
  readonly ref: ElementRef
  readonly patch: Patch
  /** Of elements in this document, or in its frames, that are to be followed through the patch. */
  readonly selectors: ReadonlyArray<string>
}

export type Applied = { readonly patch: Patch } | { readonly refusal: string } | { readonly error: string }

export interface Aftermath {
  /** What is no longer there for people, as the end of "It …". */
  readonly loss?: string | undefined
  /** What each of the order's selectors has become. Null for an element that is gone, or was never found. */
  readonly selectors: ReadonlyArray<string | null>
}

let review: (() => Aftermath) | undefined

export function apply(scope: PageScope, { ref, patch, selectors }: Order): Applied {
  const element = scope.element(ref)
  const inventory = new Inventory(scope, element)
  const followed = selectors.map((selector) => tryFind(scope.document, selector))
  try {
    const { heir, patch: applied } = edit(scope, element, patch)
    review = () => {
      const selectorOf = selectorMaker()
      const moved = followed.map((found) => {
        const now = found?.element === element ? heir : found?.element
        return now && read(now, "isConnected") ? [selectorOf(now), found?.rest].filter(Boolean).join(INTO) : null
      })
      return { loss: inventory.lossBeside(heir), selectors: moved }
    }
    return { patch: applied }
  } catch (error) {
    const { message } = error as Error
    return error instanceof Refusal ? { refusal: message } : { error: message }
  }
}

/** Call it once, when the page has come to rest after `apply`. */
export function aftermath(): Aftermath {
  const look = review
  review = undefined
  if (!look) throw new Error("no patch was applied")
  return look()
}
