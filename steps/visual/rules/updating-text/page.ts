import { read, rootsOf } from "../../../../schemas/dom.ts"
import type { PageScope } from "../../../../schemas/frame.ts"
import { instrumentsOf, UNNAMED } from "../../page/controls.ts"
import { faultsOf, verdictOf, type Outcome } from "../../page/faults.ts"
import { closest, isInside, layoutOf } from "../../page/layout.ts"
import { sightOf } from "../../page/sight.ts"

// https://www.w3.org/WAI/standards-guidelines/act/rules/efbfc7/

/** In milliseconds from the start of the page: a count-up or a typing effect is over by then. */
const OPENING = 5000
const SLACK = 500
const POLL = 100
const MAY_BE_ESSENTIAL = "[role=timer], [role=progressbar], [aria-busy=true]"

const textOf = (element: Element): string => (read(element, "textContent") ?? "").trim()

/** The elements whose text changes twice, and once at least after the page's opening. */
async function watch(scope: PageScope): Promise<Set<Element>> {
  const { window, document } = scope
  const changes = new Map<Element, { text: string; count: number }>()
  const changing = new Set<Element>()
  const observer = new MutationObserver((records) => {
    for (const { target } of records) {
      const element = target.nodeType === Node.ELEMENT_NODE ? (target as Element) : target.parentElement
      if (!element || changes.get(element)?.text === textOf(element)) continue
      const count = (changes.get(element)?.count ?? 0) + 1
      changes.set(element, { text: textOf(element), count })
      if (count > 1 && window.performance.now() > OPENING) changing.add(element)
    }
  })
  for (const root of rootsOf(document)) observer.observe(root, { subtree: true, childList: true, characterData: true })
  const period = scope.textPeriod() ?? 0
  const end = Math.max(OPENING + period, window.performance.now() + 2 * period) + SLACK
  while (window.performance.now() < end && scope.textPeriod() !== undefined)
    await new Promise((resolve) => setTimeout(resolve, POLL))
  observer.disconnect()
  return scope.textPeriod() === undefined ? new Set() : changing
}

export async function judgeUpdates(scope: PageScope): Promise<Outcome> {
  if (scope.textPeriod() === undefined) return { applies: false, faults: [] }
  const instruments = instrumentsOf(scope)
  if (instruments === "named") return { applies: true, faults: [] }
  const changing = await watch(scope)
  const layout = layoutOf(scope)
  const shown = layout.runs.filter((run) => sightOf(layout, run).shown.length > 0)
  const around = shown.map(({ holder }) => closest(holder, ({ element }) => changing.has(element)))
  // Text that is all there is on the page distracts from nothing.
  if (!around.includes(undefined)) return { applies: false, faults: [] }

  const blames = [...new Set(around)]
    .filter((each) => each !== undefined)
    .map((culprit) => {
      const isInformation = /[\p{L}\p{N}]/u.test(textOf(culprit.element)) && !isInside(culprit, MAY_BE_ESSENTIAL)
      const excuse =
        instruments === "possible" ? UNNAMED : isInformation ? undefined : "it may show progress or a time limit"
      const seen = "Its text keeps changing by itself, and no control was found that stops it"
      return { culprit, ...verdictOf(seen, excuse) }
    })
  return { applies: blames.length > 0, faults: faultsOf(layout, blames) }
}
