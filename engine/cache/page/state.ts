import { attribute, queryAll, read, rootsOf } from "../../../schemas/dom.ts"
import type { ElementRef, PageScope } from "../../../schemas/frame.ts"
import { rulesOf, sheetsOf } from "../../../schemas/sheets.ts"
import { ask } from "../../browser/tracker/protocol.ts"

// All that scripts and actions can have made of a document, as one text. Markup alone leaves much of it out.

const STATES = [
  ":checked",
  ":indeterminate",
  ":invalid",
  ":user-invalid",
  ":focus",
  ":focus-visible",
  ":hover",
  ":active",
  ":target",
  ":modal",
  ":popover-open",
  ":open",
  ":fullscreen",
  ":not(:defined)",
].filter((selector) => CSS.supports(`selector(${selector})`))

/** A relation that is set by reference leaves its attribute empty. */
const RELATIONS = {
  "aria-activedescendant": "ariaActiveDescendantElement",
  "aria-controls": "ariaControlsElements",
  "aria-describedby": "ariaDescribedByElements",
  "aria-details": "ariaDetailsElements",
  "aria-errormessage": "ariaErrorMessageElements",
  "aria-flowto": "ariaFlowToElements",
  "aria-labelledby": "ariaLabelledByElements",
  popovertarget: "popoverTargetElement",
  commandfor: "commandForElement",
}
const RELATED = Object.keys(RELATIONS)
  .map((name) => `[${name}=""]`)
  .join()

const FRAMES = "iframe, frame, object, embed"

type PlaceOf = (node: unknown) => number | undefined

/** An element's sheet that no script has had, or can have, is as the markup and the responses make it. */
function textOf(sheet: CSSStyleSheet | null, isScripted: boolean): string {
  if (!sheet) return ""
  const rules = rulesOf(sheet) ?? []
  // No markup tells which of its CSS modules a page has adopted.
  const texts = (isScripted || !sheet.ownerNode ? [...rules] : []).map((rule) =>
    "styleSheet" in rule ? rule.cssText + textOf((rule as CSSImportRule).styleSheet, true) : rule.cssText,
  )
  return [sheet.disabled, sheet.media.mediaText, rules.length, ...texts].join("\n")
}

function pictureOf(canvas: HTMLCanvasElement): string {
  const { width, height } = canvas
  const blank = Object.assign(canvas.ownerDocument.createElement("canvas"), { width, height })
  const picture = canvas.toDataURL()
  // What WebGL has drawn is shown, and yet reads as blank.
  if (picture === blank.toDataURL()) throw new Error("A canvas cannot be read.")
  return picture
}

function unwrittenIn(scope: PageScope, element: Element, placeOf: PlaceOf): unknown {
  const name = read(element, "localName")
  switch (name) {
    case "input":
    case "textarea":
    case "select":
      return (element as HTMLInputElement).value
    case "img":
      return [(element as HTMLImageElement).naturalWidth, (element as HTMLImageElement).naturalHeight]
    case "slot":
      return (element as HTMLSlotElement).assignedNodes().map((node) => placeOf(node) ?? node.nodeValue)
    case "canvas":
      return pictureOf(element as HTMLCanvasElement)
    case "video":
    case "audio":
      throw new Error("What a player shows cannot be told.")
    default:
      return name.includes("-") ? scope.internals(element) : undefined
  }
}

function relationsOf(element: Element, placeOf: PlaceOf): unknown {
  return Object.entries(RELATIONS)
    .filter(([name]) => attribute(element, name) === "")
    .map(([, property]) => [Reflect.get(element, property)].flat().map(placeOf))
}

function animationOf({ effect, playState }: Animation, placeOf: PlaceOf): unknown {
  const frames = effect as KeyframeEffect | null
  const { progress } = frames?.getComputedTiming() ?? {}
  return [playState, progress, placeOf(frames?.target), frames?.pseudoElement, frames?.getKeyframes()]
}

export interface State {
  readonly text: string
  /** The page has a timer set, so it may not stay as it is. */
  readonly mayChange: boolean
}

/** Throws for a document whose state cannot be told in full. */
export function state(scope: PageScope): State {
  const { window, document } = scope
  const roots = rootsOf(document)
  const all = (selector: string): Array<Element> => roots.flatMap((root) => [...root.querySelectorAll(selector)])
  const elements = all("*")
  let places: Map<unknown, number> | undefined
  const placeOf: PlaceOf = (node) => (places ??= new Map(elements.map((each, place) => [each, place]))).get(node)

  // A script may reach another document's sheets with its own window's methods. `window.length` misses the frames in
  // shadow trees.
  const isAlone = window === window.top && all(FRAMES).length === 0
  const isScripted = !isAlone || ask(window, "scriptsStyles") !== false
  const sheets = roots.map((root) => sheetsOf(root).map((sheet) => textOf(sheet, isScripted)))
  const customStates = new Set(sheets.flat().flatMap((text) => text.match(/:state\([\w-]+\)/g) ?? []))
  const unwritten: Array<unknown> = []
  for (const [place, element] of elements.entries()) {
    const [top, left] = [read(element, "scrollTop"), read(element, "scrollLeft")]
    const own = unwrittenIn(scope, element, placeOf)
    if (own !== undefined || top !== 0 || left !== 0) unwritten.push([place, top, left, own])
  }
  const { pathname, search, hash } = window.location
  const parts = [
    [pathname, search, hash, document.compatMode, document.designMode, window.innerWidth, window.innerHeight],
    roots.map((root) => ("host" in root ? [placeOf(root.host), root.innerHTML] : root.documentElement.outerHTML)),
    // A script can build trees that the parser would not, and that are written out alike.
    elements.map((element) => read(element, "childElementCount")).join(),
    sheets,
    unwritten,
    [...STATES, ...customStates].map((selector) => all(selector).map(placeOf)),
    all(RELATED).map((element) => relationsOf(element, placeOf)),
    roots.flatMap((root) => root.getAnimations()).map((animation) => animationOf(animation, placeOf)),
    [...document.fonts].map(({ family, weight, style, status }) => [family, weight, style, status]),
  ]
  return { text: JSON.stringify(parts), mayChange: ask(window, "status")?.hasTimers === true }
}

/** An element's place among all of its document is the same on each load that has the same state. */
export function placesOf({ document, element }: PageScope, refs: ReadonlyArray<ElementRef>): Array<number> {
  const places = new Map(queryAll(document, "*").map((each, place) => [each, place]))
  return refs.map((ref) => places.get(element(ref)) ?? -1)
}

export function refsAt({ document, ref }: PageScope, places: ReadonlyArray<number>): Array<ElementRef> {
  const elements = queryAll(document, "*")
  return places.map((place) => ref(elements[place] as Element))
}
