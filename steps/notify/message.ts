import { counted } from "../../schemas/count.ts"
import { placeOf } from "../../schemas/matching/places.ts"
import type { Defect, Results } from "../../schemas/results.ts"
import { oneLine } from "../../schemas/terminal-text.ts"
import { abridged } from "../../schemas/text.ts"
import type { Changes } from "./changes.ts"

export interface Item extends Pick<Defect, "id" | "step" | "rule" | "impact" | "title"> {
  /** Some of them, relative to the site. */
  readonly pages: ReadonlyArray<string>
  readonly selector?: string
  readonly message?: string
  readonly helpUrl?: string
}

/** The body in the `json` format. docs/scheduling.md describes it. */
export interface Message {
  readonly format: 1
  /** Curbcut's own words alone, since chat services show a field of this name as markup. */
  readonly text: string
  readonly run: Pick<Results["run"], "id" | "name" | "site" | "startedAt">
  readonly link?: string
  readonly status: Results["status"]
  readonly passed: boolean
  readonly becameIncomplete: boolean
  readonly counts: Readonly<Record<"new" | "fixed" | "incomplete", number>>
  readonly new: ReadonlyArray<Item>
  readonly fixed: ReadonlyArray<Item>
  readonly incomplete: ReadonlyArray<string>
}

const MOST_ITEMS = 50
const MOST_PAGES = 5

/** One line of at most `length` UTF-16 units. */
export function clipped(text: string, length = 300): string {
  return oneLine(abridged(text, length - 1))
}

function itemOf({ id, step, rule, impact, title }: Omit<Item, "pages">, pages: ReadonlyArray<string>): Item {
  const some = [...new Set(pages)].slice(0, MOST_PAGES).map((page) => clipped(page))
  return { id, step, rule, impact, title: clipped(title), pages: some }
}

function reasonsOf({ status, error, gaps, journeys, views }: Results): Array<string> {
  if (status === "complete") return []
  const short = views.filter((view) => (view.status === "failed" || view.status === "partial") && !view.waiver)
  const reasons = [
    ...(error === undefined ? [] : [error]),
    ...gaps.map(({ message }) => message),
    ...journeys
      .filter(({ outcome }) => outcome !== "achieved")
      .map(({ name, outcome, reason = "" }) => `The journey "${name}" is ${outcome}. ${reason}`),
    ...short.map((view) => `${placeOf(view).page} (${view.device}, ${view.state}): ${view.reason ?? view.status}`),
  ]
  return reasons.length > 0 ? reasons : ["Nothing was audited."]
}

function headlineOf({ introduced, fixed }: Changes, { status }: Results): string {
  const violations = (count: number, word: string): string | false => count > 0 && counted(count, `${word} violation`)
  const parts = [
    violations(introduced.length, "new"),
    violations(fixed.length, "fixed"),
    status !== "complete" && "the audit is incomplete",
  ]
  return `Curbcut: ${parts.filter((part) => part).join(", ")}.`
}

export function messageOf(changes: Changes, results: Results, link: string | undefined): Message {
  const { id, name, site, startedAt } = results.run
  const pages = new Map(results.views.map((view) => [view.id, placeOf(view).page]))
  const reasons = reasonsOf(results)

  function newItem(defect: Defect): Item {
    const { selector = "", message = "" } = defect.occurrences[0] ?? {}
    const where = defect.occurrences.flatMap(({ view }) => pages.get(view) ?? [])
    return { ...itemOf(defect, where), selector: clipped(selector), message: clipped(message), helpUrl: defect.helpUrl }
  }
  function fixedItem(entries: Changes["fixed"][number]): Item {
    const where = entries.flatMap(({ views }) => views.map(({ page }) => page))
    return itemOf(entries[0], where)
  }

  return {
    format: 1,
    text: headlineOf(changes, results),
    run: { id, name, site, startedAt },
    link,
    status: results.status,
    passed: results.gate.passed,
    becameIncomplete: changes.becameIncomplete,
    counts: { new: changes.introduced.length, fixed: changes.fixed.length, incomplete: reasons.length },
    new: changes.introduced.slice(0, MOST_ITEMS).map(newItem),
    fixed: changes.fixed.slice(0, MOST_ITEMS).map(fixedItem),
    incomplete: reasons.slice(0, MOST_ITEMS).map((reason) => clipped(reason)),
  }
}
