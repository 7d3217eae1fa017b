import axe from "axe-core"
import { ancestryOf, boxOf, matches } from "../../schemas/dom.ts"
import type { ElementRef, PageScope } from "../../schemas/frame.ts"
import { commons, utils } from "./shortcuts/internals.ts"
import { Layers, TOP_LAYER } from "./layers.ts"

// Runs in the page. axe takes an open menu and the page beneath it for one surface, and the background of a modal
// dialog for a page that hides its content. In a state, its verdicts are put right here.

interface Check {
  result: boolean | undefined
  readonly relatedNodes?: ReadonlyArray<{ readonly ref: ElementRef }>
}

/** One rule's checks on one element, before they are summed up. */
interface Tested extends Record<"any" | "all" | "none", Array<Check>> {
  readonly node: { readonly ref: ElementRef }
}

interface Suspect {
  readonly rule: string
  readonly tested: Tested
  readonly element: Element
}

const CONTRAST = /^color-contrast|^link-in-text-block$/
/** The rules that look for the page's main content. */
const OF_CONTENT: Readonly<Record<string, string>> = {
  "landmark-one-main": "main, [role=main]",
  "page-has-heading-one": "h1, [role=heading][aria-level='1']",
  bypass: "main, [role=main], h1, h2, h3, h4, h5, h6",
  "skip-link": "main, [role=main]",
}
const HIDDEN = "[aria-hidden=true], [inert]"
/** Each layer that is judged again costs a pass over the page. */
const MOST_LAYERS = 8

const testedBy = (part: axe.PartialResult): Array<{ rule: string; tested: Tested }> =>
  part.results.flatMap(({ id, nodes }) => (nodes as unknown as Array<Tested>).map((tested) => ({ rule: id, tested })))

const passes = ({ any, all, none }: Tested): boolean =>
  (any.length === 0 || any.some(({ result }) => result)) &&
  all.every(({ result }) => result) &&
  none.every(({ result }) => result === false)

const isUndecided = ({ any, all, none }: Tested): boolean =>
  [...any, ...all, ...none].some(({ result }) => result === undefined)

function acquit({ any, all, none }: Tested): void {
  for (const check of [...any, ...all]) check.result = true
  for (const check of none) check.result = false
}

/** Whether the finding is only of the way in which a popup is mounted, or keeps the page out of reach. */
function mootness(layers: Layers): (suspect: Suspect) => boolean {
  const { popups } = layers
  const around = new Set(popups.flatMap(ancestryOf))
  const isBeneath = (element: Element): boolean =>
    popups.length > 0 && !ancestryOf(element).some((each) => popups.includes(each))
  const isPutAway = (element: Element): boolean =>
    isBeneath(element) &&
    (popups.some((popup) => matches(popup, ":modal")) ||
      ancestryOf(element).some((each) => matches(each, HIDDEN) && !around.has(each)))

  return ({ rule, tested, element }) => {
    if (rule === "region") return layers.isPortal(element)
    const content = OF_CONTENT[rule]
    if (content !== undefined) return layers.elements.some((each) => matches(each, content) && isPutAway(each))
    if (rule !== "aria-hidden-focus") return false
    // A popup hides the branches beside its own, and any beside a live region. Beneath a dialog axe decides nothing.
    const [, parent] = ancestryOf(element)
    const isBranch = parent !== undefined && (around.has(parent) || matches(element, "[data-aria-hidden]"))
    return isBeneath(element) && (isBranch || isUndecided(tested))
  }
}

function overlaps(a: Element, b: Element): boolean {
  const [one, other] = [boxOf(a), boxOf(b)]
  return one.left < other.right && other.left < one.right && one.top < other.bottom && other.top < one.bottom
}

/** The other layers that have had a say in a verdict. Undefined stands for the page. */
function intrudersOn(scope: PageScope, layers: Layers, { rule, tested, element }: Suspect): Array<Element | undefined> {
  const own = layers.of(element)
  if (rule === "target-size") {
    const neighbours = tested.any.flatMap(({ relatedNodes = [] }) => relatedNodes.map(({ ref }) => scope.element(ref)))
    return neighbours.map((each) => layers.of(each)).filter((layer) => layer !== own)
  }
  if (!CONTRAST.test(rule)) return []
  const ancestry = ancestryOf(element)
  const isOnTop = ancestry.some((each) => matches(each, TOP_LAYER))
  // axe knows nothing of the top layer. What lies beneath a text is its background, and must stay.
  const isAbove = (overlay: Element): boolean =>
    matches(overlay, TOP_LAYER)
      ? !isOnTop
      : commons.dom.visuallySort(utils.getNodeFromTree(overlay), utils.getNodeFromTree(element)) < 0
  const area = layers.blockOf(element)
  // For text in a box that scrolls, axe looks at what covers the middle of that box.
  const stacks = isUndecided(tested) ? [element, area].flatMap((each) => commons.dom.getTextElementStack(each)) : []
  const stacked = new Set(stacks.flat().map((each) => layers.of(each)))
  const above = layers.all.filter(
    (each) => !ancestry.includes(each) && (stacked.has(each) || overlaps(each, area)) && isAbove(each),
  )
  return own && isUndecided(tested) && layers.isOpaqueBehind(element) ? [...above, undefined] : above
}

/** Runs `act` while the elements seem to have no box: to axe alone, since the page does not share this world. */
async function withoutBoxes<A>(elements: ReadonlyArray<Element>, act: () => Promise<A>): Promise<A> {
  const boxless = {
    getBoundingClientRect: { value: () => new DOMRect(), configurable: true },
    getClientRects: { value: () => [], configurable: true },
  }
  for (const element of elements) Object.defineProperties(element, boxless)
  try {
    return await act()
  } finally {
    for (const element of elements) for (const name in boxless) Reflect.deleteProperty(element, name)
  }
}

/** Judges the suspects of one layer again, as if the intruders were not there. */
async function retry(
  { document }: PageScope,
  layers: Layers,
  suspects: ReadonlyArray<Suspect>,
  intruders: ReadonlySet<Element | undefined>,
): Promise<void> {
  const include = [...new Set(suspects.map(({ element }) => element))]
  const own = layers.of(include[0] as Element)
  const isAbsent = (element: Element): boolean => {
    const ancestry = ancestryOf(element)
    const inner = own && ancestry.includes(own) ? ancestry.slice(0, ancestry.indexOf(own)) : undefined
    if (!inner && intruders.has(undefined)) return !(own && ancestryOf(own).includes(element) && layers.frames(element))
    return (inner ?? ancestry).some((each) => intruders.has(each)) && !(own && ancestryOf(own).includes(element))
  }
  const runOnly = [...new Set(suspects.map(({ rule }) => rule))]
  const part = await withoutBoxes(layers.elements.filter(isAbsent), () => {
    axe.teardown()
    axe.setup(document.documentElement)
    return axe.runPartial({ include }, { runOnly, preload: false, iframes: false })
  })
  const verdicts = new Map(testedBy(part).map(({ rule, tested }) => [`${rule} ${tested.node.ref.index}`, tested]))
  for (const { rule, tested } of suspects) {
    const verdict = verdicts.get(`${rule} ${tested.node.ref.index}`)
    if (verdict) Object.assign(tested, { any: verdict.any, all: verdict.all, none: verdict.none })
  }
}

/** Mends a frame's part of a run in place. */
export async function allowForOverlays(scope: PageScope, part: axe.PartialResult): Promise<void> {
  const failing = testedBy(part).filter(({ tested }) => !passes(tested))
  if (failing.length === 0) return
  const layers = new Layers(scope)
  if (layers.all.length === 0) return
  const suspects = failing.map((each) => ({ ...each, element: scope.element(each.tested.node.ref) }))
  for (const { tested } of suspects.filter(mootness(layers))) acquit(tested)

  // The order of painting is read from axe's tree, which the end of a run has taken down.
  axe.setup(scope.document.documentElement)
  const intruded = suspects
    .map((suspect) => ({ ...suspect, intruders: intrudersOn(scope, layers, suspect) }))
    .filter(({ intruders }) => intruders.length > 0)
  for (const group of Map.groupBy(intruded, ({ element }) => layers.of(element))
    .values()
    .take(MOST_LAYERS))
    await retry(scope, layers, group, new Set(group.flatMap(({ intruders }) => intruders)))
}
