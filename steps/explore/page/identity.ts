import { ancestryOf, attribute, matches, read, renderedChildrenOf } from "../../../schemas/dom.ts"
import type { PageScope } from "../../../schemas/frame.ts"
import { marksOf, namesOf } from "./naming.ts"
import { shownTextOf } from "./sight.ts"
import type { Trigger } from "./triggers.ts"

// Which widget a trigger is: the same in every row and on every page, and another than its look-alikes.

export interface Identified extends Trigger {
  readonly key: string
  readonly family: string
  readonly names: ReadonlyArray<string>
}

const ROW = "tr, li, article, [role=row], [role=listitem], [role=article]"
/** So many siblings of one kind are a list, whatever their tag. */
const LIST = 3
/** In so many rows, a name that differs from row to row is the row's data: "Edit Alice", "Edit Bob". */
const LONG_LIST = 4
const WIRING = /^(id|onclick|aria-controls|popovertarget|commandfor|data-(bs-)?target|data-(modal|panel))$/

const numberless = (text: string): string => text.toLowerCase().replace(/\d+(?:[.,]\d+)*/g, "0")

/** The kinds of element that a panel holds, however many of each. */
function outlineOf(panel: Element | undefined): string {
  const parts = panel ? [panel, ...Element.prototype.querySelectorAll.call(panel, ":not(svg *)")] : []
  return [...new Set(parts.map((part) => read(part, "localName") + (attribute(part, "role") ?? "")))].sort().join()
}

function wiringOf({ stem }: PageScope, element: Element): string {
  const values = [...read(element, "attributes")].filter(({ name }) => WIRING.test(name))
  return values.flatMap(({ value }) => value.split(/[^\w:«»-]+/).flatMap((word) => stem(word) ?? [])).join(" ")
}

/** The row that each trigger of one family is in, if it is in one. */
function rowsOf(scope: PageScope, family: ReadonlyArray<Trigger>): Map<Trigger, Element> {
  const holders = new Set(family.flatMap(({ element }) => ancestryOf(element)))
  const lists = new Map<Element, Map<string, Array<Element>>>()
  function likesOf(candidate: Element, parent: Element): number {
    const held = (): Array<Element> => renderedChildrenOf(parent).filter((child) => holders.has(child))
    if (!lists.has(parent)) lists.set(parent, Map.groupBy(held(), scope.component))
    return lists.get(parent)?.get(scope.component(candidate))?.length ?? 0
  }
  const rows = new Map<Trigger, Element>()
  for (const trigger of family) {
    const ancestry = ancestryOf(trigger.element)
    const text = shownTextOf(trigger.element)
    const row = ancestry.find((candidate, index) => {
      const parent = ancestry[index + 1]
      if (!parent || matches(candidate, "td, th")) return false
      if (likesOf(candidate, parent) < (matches(candidate, ROW) ? 2 : LIST)) return false
      // An item that is no more than its trigger, as in a menu bar or a list of tabs, is a widget of its own.
      return matches(candidate, "tr") || shownTextOf(candidate) !== text
    })
    if (row) rows.set(trigger, row)
  }
  return rows
}

function identifyFamily(scope: PageScope, family: string, triggers: ReadonlyArray<Trigger>): Array<Identified> {
  const rows = rowsOf(scope, triggers)
  const rowCount = new Set(rows.values()).size

  /** Reads a trait of each trigger, and leaves it out where it is a row's data. */
  function trait(of: (trigger: Trigger) => string): Map<Trigger, string> {
    const values = new Map(triggers.map((trigger) => [trigger, numberless(of(trigger))]))
    const alike = Map.groupBy(rows.keys(), (trigger) => values.get(trigger))
    if (rowCount >= LONG_LIST && alike.size > rowCount / 2) {
      for (const group of alike.values())
        if (group.length <= rowCount / 2) for (const trigger of group) values.set(trigger, "")
    }
    return values
  }

  const names = new Map(triggers.map((trigger) => [trigger, namesOf(trigger.element)]))
  const labels = trait(
    (trigger) =>
      names.get(trigger)?.[0] ??
      marksOf(trigger.element)
        .flatMap((mark) => scope.stem(mark) ?? [])
        .join(),
  )
  const wirings = trait(({ element }) => wiringOf(scope, element))
  const counts = new Map<Element | undefined, Map<string, number>>()
  return triggers.map((trigger) => {
    // A router puts a handler on every link. One of a kind shows whether they open anything.
    const isRouted = trigger.isLink && trigger.isGuess
    const label = isRouted ? "" : labels.get(trigger)
    const kind = JSON.stringify([family, label, wirings.get(trigger), outlineOf(trigger.panel)])
    // What nothing else tells apart is numbered: within its row, or else within the page.
    const seen = counts.get(rows.get(trigger)) ?? new Map<string, number>()
    counts.set(rows.get(trigger), seen.set(kind, (seen.get(kind) ?? 0) + 1))
    return { ...trigger, family, key: `${kind} ${isRouted ? 0 : seen.get(kind)}`, names: names.get(trigger) ?? [] }
  })
}

/** The first trigger of each widget, in the order of the page. */
export function identify(scope: PageScope, triggers: ReadonlyArray<Trigger>): Array<Identified> {
  const places = new Map(triggers.map(({ element }, index) => [element, index]))
  const families = Map.groupBy(triggers, ({ element }) => scope.component(element))
  const all = [...families].flatMap(([family, members]) => identifyFamily(scope, family, members))
  const firsts = [...Map.groupBy(all, ({ key }) => key).values()].flatMap((copies) => copies.slice(0, 1))
  return firsts.sort((a, b) => (places.get(a.element) ?? 0) - (places.get(b.element) ?? 0))
}
