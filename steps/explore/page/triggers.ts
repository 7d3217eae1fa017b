import { ancestryOf, attribute, boxOf, matches, read, renderedChildrenOf, rootOf } from "../../../schemas/dom.ts"
import type { PageScope } from "../../../schemas/frame.ts"
import { hoverPanels } from "../../../schemas/hover-rules.ts"
import { floats, type Sight } from "./sight.ts"

// Which elements may open something, and how.

export type Way = "click" | "hover" | "arrow" | "type"

export interface Trigger {
  readonly element: Element
  /** To be tried in turn, until one opens something. */
  readonly ways: ReadonlyArray<Way>
  /** Nothing says that it opens anything. */
  readonly isGuess: boolean
  /** It is a link to another page or place, which a handler may or may not turn into something else. */
  readonly isLink: boolean
  /** What it seems to open, if that is in the page already. */
  readonly panel: Element | undefined
}

export const CONTROL =
  "a[href], button, input, select, textarea, summary, [role=button], [role=link], [role=tab], [role=option], " +
  "[role^=menuitem], [role=combobox]"

const DECLARED =
  "summary, [aria-expanded=false], [aria-haspopup]:not([aria-haspopup=false]), [role=tab], [role=combobox], " +
  "[aria-autocomplete]:not([aria-autocomplete=none]), [popovertarget], [commandfor], [data-toggle], [data-bs-toggle]"
const BUTTON = "button, input[type=button], [role=button], [role=menuitem]"
const SUBMIT = "button:not([type=button]), input[type=submit], input[type=image]"
const TEXT_FIELD = "input:is(:not([type]), [type=text], [type=search]):not([readonly])"
const OPEN =
  "[aria-expanded=true]:not([role=tab]), [role=tab]:is([aria-selected=true], .active), details[open] > summary"
/** These set a value, or cannot be used. */
const NO_TRIGGER =
  "body, main, form, select, textarea, video, audio, canvas, iframe, :disabled, [aria-disabled=true], [role=option], " +
  "[role=listbox] [role=menuitem], [role=checkbox], [role=radio], [role=switch], [role=slider], [role=menuitemcheckbox], [role=menuitemradio], " +
  "[popovertargetaction=hide], [command=close], [data-dismiss], [data-bs-dismiss], [contenteditable]"
/** Attributes whose value may name a panel by its id, as `#filters` and `filters.showModal()` do. */
const POINTS_AT = /^(aria-controls|aria-owns|popovertarget|commandfor|for|onclick|href|data-.*(target|modal|panel).*)$/

/** A link to another page, or to a place on this one. */
function leadsAway(element: Element, panel: Element | undefined): boolean {
  const href = matches(element, "a[href], area[href]") ? attribute(element, "href")?.trim() : undefined
  if (href === undefined || /^(#!?|javascript:.*|)$/is.test(href)) return false
  return !href.startsWith("#") || /^#[!/]/.test(href) || (!panel && byId(element, href.slice(1)) !== undefined)
}

const byId = (element: Element, id: string): Element | undefined => rootOf(element).getElementById(id) ?? undefined

function namedPanelOf(element: Element, sight: Sight): Element | undefined {
  const values = [...read(element, "attributes")].filter(
    ({ name, value }) => POINTS_AT.test(name) && (name !== "href" || value.startsWith("#")),
  )
  const named = values.flatMap(({ value }) => value.match(/[\w:-]+/g) ?? []).flatMap((id) => byId(element, id) ?? [])
  return named.find((each) => !sight.has(each))
}

/** A hidden list of controls that follows the element, or ends it. */
function panelBeside(element: Element, sight: Sight): Element | undefined {
  const candidates = [read(element, "nextElementSibling"), renderedChildrenOf(element).at(-1)]
  const isPanel = (each: Element): boolean =>
    !sight.has(each) && !matches(each, "script, template, form") && holdsControls(each) && !holdsShown(each, sight)
  return candidates.find((each): each is Element => Boolean(each && isPanel(each)))
}

const holdsControls = (element: Element): boolean => Element.prototype.querySelector.call(element, CONTROL) !== null

const holdsShown = (element: Element, sight: Sight): boolean =>
  renderedChildrenOf(element).some((child) => sight.has(child) || holdsShown(child, sight))

/** A field with no ARIA may still offer suggestions: it is for a search, or a list that does not show follows it. */
function maySuggest(element: Element, sight: Sight): boolean {
  if (!matches(element, TEXT_FIELD)) return false
  const next = read(element, "nextElementSibling") ?? element.closest("label")?.nextElementSibling
  return matches(element, "[type=search]") || Boolean(next && matches(next, "ul, ol, div") && !sight.has(next))
}

/** A checkbox that nobody sees may hold a menu open, with no script at all. */
function togglesMenu(element: Element, sight: Sight): boolean {
  const { control } = element as Partial<HTMLLabelElement>
  return control?.matches("[type=checkbox]") === true && !sight.has(control) && !element.contains(control)
}

export function triggersIn(scope: PageScope, sight: Sight, among: Iterable<Element>): Array<Trigger> {
  const { window } = scope
  const handlers = scope.handlers()
  const styled = hoverPanels(scope)

  function hasOwnPointer(element: Element): boolean {
    const { style, parent } = sight.get(element) ?? {}
    return style?.cursor === "pointer" && (!parent || sight.get(parent)?.style.cursor !== "pointer")
  }

  function triggerOf(element: Element): Trigger | undefined {
    const isDeclared = matches(element, DECLARED)
    const isHandled = handlers.click.has(element)
    const isControl = matches(element, `${BUTTON}, a`) || isHandled || hasOwnPointer(element)
    const mayHover = styled.has(element) || handlers.hover.has(element)
    const suggests = maySuggest(element, sight)
    if (!(isDeclared || isControl || mayHover || suggests)) return undefined
    if (matches(element, `${NO_TRIGGER}, ${OPEN}`)) return undefined

    if (matches(element, "input:not([type=button], [type=submit], [type=image])")) {
      if (!matches(element, `${TEXT_FIELD}, [type=text]`)) return undefined
      const takesKeys = suggests || (isDeclared && matches(element, TEXT_FIELD))
      const ways: Array<Way> = takesKeys ? ["click", "arrow", "type"] : ["click"]
      return isDeclared || isHandled || suggests
        ? { element, ways, isGuess: !isDeclared, isLink: false, panel: undefined }
        : undefined
    }
    const named = namedPanelOf(element, sight)
    const beside = panelBeside(element, sight)
    const byStyle = styled.get(element)?.find((each) => !holdsShown(each, sight) && holdsControls(each))
    const isLink = leadsAway(element, named)
    const isSubmit = matches(element, SUBMIT) && Boolean((element as HTMLButtonElement).form)
    const isLabel = matches(element, "label") && Boolean((element as HTMLLabelElement).control)
    const isInert = matches(element, "a:not([href], [role], [tabindex])") && !isHandled && !hasOwnPointer(element)

    const clicks =
      isDeclared ||
      (isLabel ? togglesMenu(element, sight) : isControl && !isInert && (!(isLink || isSubmit) || isHandled || !!named))
    const hovers =
      byStyle !== undefined ||
      (handlers.hover.has(element) && (beside !== undefined || isDeclared || !clicks) && !isTooltipped(element)) ||
      (isLink && beside !== undefined && floats(window.getComputedStyle(beside)))
    const ways = [...(hovers ? (["hover"] as const) : []), ...(clicks ? (["click"] as const) : [])]
    const panel = named ?? byStyle ?? beside
    return ways.length > 0 ? { element, ways, panel, isLink, isGuess: !isDeclared && panel === undefined } : undefined
  }

  const found = [...among].flatMap((element) => triggerOf(element) ?? [])
  return withoutWrappers(scope, sight, merged(found))
}

/** A pointer over these brings up their label. */
const isTooltipped = (element: Element): boolean =>
  [...read(element, "attributes")].some(({ name }) => /tooltip|^title$|original-title/.test(name))

/** An item and the link in it open one menu. The link stands for both. */
function merged(found: ReadonlyArray<Trigger>): Array<Trigger> {
  const byPanel = Map.groupBy(found, (trigger) => trigger.panel ?? trigger)
  return found.flatMap((trigger) => {
    const others = byPanel.get(trigger.panel ?? trigger)?.filter((other) => other !== trigger) ?? []
    if (others.some(({ element }) => ancestryOf(element).includes(trigger.element))) return []
    const outer = others.filter(({ element }) => ancestryOf(trigger.element).includes(element))
    return { ...trigger, ways: [...new Set([...outer, trigger].flatMap(({ ways }) => ways))] }
  })
}

/** Of triggers that lie within one another, keeps those that are meant. */
function withoutWrappers({ window }: PageScope, sight: Sight, found: ReadonlyArray<Trigger>): Array<Trigger> {
  const clickable = new Set(found.filter(({ ways }) => ways.includes("click")).map(({ element }) => element))
  const controlsIn = new Map<Element, number>()
  for (const element of sight.keys()) {
    if (!clickable.has(element) && !matches(element, CONTROL)) continue
    for (let at = sight.get(element)?.parent; at; at = sight.get(at)?.parent)
      controlsIn.set(at, (controlsIn.get(at) ?? 0) + 1)
  }
  const isControl = (element: Element): boolean => matches(element, `${CONTROL}, ${DECLARED}`)
  // A handler on a list or on the application's root is there for the controls inside it.
  function delegates({ element, panel, ways }: Trigger): boolean {
    if (isControl(element) || (panel && !ways.includes("click"))) return false
    const mostControls = panel ? 2 : 0
    return (controlsIn.get(element) ?? 0) > mostControls || boxOf(element).height > window.innerHeight / 2
  }
  const fieldBoxes = new Set(
    found.filter(({ ways }) => ways.includes("type")).map(({ element }) => sight.get(element)?.parent),
  )
  const isPart = ({ element }: Trigger): boolean =>
    !matches(element, BUTTON) &&
    ancestryOf(element).some((outer) => outer !== element && isControl(outer) && sight.has(outer))
  const isInert = ({ element }: Trigger): boolean =>
    sight.get(element)?.style.pointerEvents === "none" || ancestryOf(element).some((outer) => matches(outer, "[inert]"))
  return found
    .filter((trigger) => !delegates(trigger) && !fieldBoxes.has(trigger.element))
    .filter((trigger) => !(trigger.isGuess && isPart(trigger)) && !isInert(trigger))
}
