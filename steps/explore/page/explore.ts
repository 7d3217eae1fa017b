import { ancestryOf, hostOf, matches, read, rootOf } from "../../../schemas/dom.ts"
import type { PageScope } from "../../../schemas/frame.ts"
import { changeOf, CLOSER, revealed, type Change } from "./change.ts"
import { identify, type Identified } from "./identity.ts"
import { addressesOf, marksOf, namesOf } from "./naming.ts"
import { look, shownTextOf, type Sight } from "./sight.ts"
import { CONTROL, triggersIn, type Way } from "./triggers.ts"

// Runs in the page: finds triggers, and tells what the use of one has changed.

/** What a control is judged by. */
export interface Control {
  readonly names: ReadonlyArray<string>
  readonly marks: ReadonlyArray<string>
  readonly addresses: ReadonlyArray<string>
}

export interface Candidate extends Control {
  readonly key: string
  readonly family: string
  readonly delay: number
  /** For the state's name. */
  readonly label: string
}

export interface Aim {
  readonly selector: string
  readonly ways: ReadonlyArray<Way>
  readonly isCovered: boolean
  /** The trigger, and any control within it that the click would land on. */
  readonly pressed: ReadonlyArray<Control>
}

interface Try {
  readonly trigger: Element
  readonly before: Sight
  readonly route: string
}

/** The last try is kept on the document, in this world alone, since the script may be compiled anew in between. */
const memoryOf = ({ document }: PageScope): { curbcutTry?: Try } => document as { curbcutTry?: Try }

const routeOf = ({ window: { location } }: PageScope): string =>
  location.pathname + (/^#[!/]/.test(location.hash) ? location.hash.replace(/\?.*/, "") : "")

/** What answers a dialog's question opens nothing. */
const ANSWER = /^(ok|okay|yes|no|confirm|done)$/i

/** Those of the page as loaded, or else those that the last try has revealed. */
function widgetsOf(scope: PageScope, exclude: ReadonlyArray<string>): Array<Identified> {
  const sight = look(scope)
  const last = memoryOf(scope).curbcutTry
  const isExcluded = (element: Element): boolean =>
    exclude.some((selector) => ancestryOf(element).some((each) => matches(each, selector)))
  const triggers = triggersIn(scope, sight, last ? revealed(last.before, sight) : sight.keys())
  return identify(
    scope,
    triggers.filter(({ element }) => !isExcluded(element)),
  ).filter(({ names: [name = ""], isGuess }) => !(isGuess && (CLOSER.test(name) || (last && ANSWER.test(name)))))
}

/** Auditing a page takes about as long again for each so many elements. */
const ORDINARY_PAGE = 3000

/** What says that it opens something goes first, and what seems to have another use last. */
function delayOf({ document }: PageScope, { element, isGuess, isLink, names: [name = ""] }: Identified): number {
  const hasOtherUse = isLink || /^copy\b/i.test(name) || matches(element, "[role=toolbar] *, [aria-pressed]")
  const doubt = isGuess ? 1 + Number(hasOtherUse) : 0
  return doubt + Math.floor(document.getElementsByTagName("*").length / ORDINARY_PAGE)
}

const controlOf = (element: Element): Control => ({
  names: namesOf(element),
  marks: marksOf(element),
  addresses: addressesOf(element),
})

function candidateOf(scope: PageScope, widget: Identified): Candidate {
  const { element, key, family } = widget
  const control = controlOf(element)
  const { names, marks } = control
  const around = matches(element, "input") && element.parentElement ? shownTextOf(element.parentElement) : ""
  const [longestMark] = marks.filter((mark) => scope.stem(mark) === mark).sort((a, b) => b.length - a.length)
  const label = names[0] ?? (around || longestMark) ?? read(element, "localName")
  return { key, family, delay: delayOf(scope, widget), label, ...control }
}

export function candidates(
  scope: PageScope,
  { exclude, isWithin }: { exclude: ReadonlyArray<string>; isWithin: boolean },
): Array<Candidate> {
  for (const selector of exclude) {
    try {
      scope.document.querySelector(selector)
    } catch {
      throw new Error(`"${selector}" in its \`exclude\` is not a CSS selector`)
    }
  }
  if (isWithin && !memoryOf(scope).curbcutTry) return []
  return widgetsOf(scope, exclude).map((widget) => candidateOf(scope, widget))
}

/** What a click in the middle would land on, from the inside out to the element. Undefined if the element is covered. */
function hitsOn(element: Element): Array<Element> | undefined {
  const [box] = [...Element.prototype.getClientRects.call(element)].filter(({ width, height }) => width * height > 0)
  const root = rootOf(element)
  const hit = box && root.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2)
  // Slotted text is reported as its host.
  if (hit && hit === hostOf(root)) return []
  const ancestry = hit ? ancestryOf(hit) : []
  return ancestry.includes(element) ? ancestry.slice(0, ancestry.indexOf(element)) : undefined
}

/** Finds a widget again, brings it into view, and notes how the page stands before its use. */
export function aim(
  scope: PageScope,
  { key, exclude }: { key: string; exclude: ReadonlyArray<string> },
): Aim | undefined {
  const widget = widgetsOf(scope, exclude).find((each) => each.key === key)
  if (!widget) return undefined
  const { element, ways } = widget
  // Scrolling may close the menu that holds it, so it is done only if need be.
  if (!hitsOn(element)) element.scrollIntoView({ behavior: "instant", block: "center", inline: "nearest" })
  memoryOf(scope).curbcutTry = { trigger: element, before: look(scope), route: routeOf(scope) }
  const hits = hitsOn(element)
  const pressed = [element, ...(hits ?? []).filter((each) => matches(each, CONTROL))]
  return { selector: scope.selector(element), ways, isCovered: hits === undefined, pressed: pressed.map(controlOf) }
}

/** Undefined if the page cannot tell, since a closed shadow root has appeared and it is now seen from another world. */
export function change(scope: PageScope): (Change & { readonly hasLeft: boolean }) | undefined {
  const last = memoryOf(scope).curbcutTry
  if (!last) return undefined
  const sight = look(scope)
  const fresh = revealed(last.before, sight)
  // An overlay with no role may have an address of its own. Unlike another page, it leaves all that was there.
  const isLayer =
    [...fresh].some((each) => sight.get(each)?.style.position === "fixed") &&
    last.before.keys().every((each) => sight.has(each))
  const isOverPage = isLayer || [...fresh].some((each) => matches(each, "dialog, [role=dialog], [role=tabpanel]"))
  return { ...changeOf(last.trigger, fresh, sight), hasLeft: routeOf(scope) !== last.route && !isOverPage }
}
