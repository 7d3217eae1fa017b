import type { Locator, Page } from "playwright"
import type { ActionContext } from "../schemas/step.ts"
import { describeTarget, locate, type Target } from "../schemas/target.ts"
import { poll } from "./poll.ts"

// Finding the element that an action names, and saying what was there instead.

export interface Found {
  readonly element: Locator
  /** As a message names it. */
  readonly subject: string
}

export interface Kind {
  readonly selector: string
  /** Ends the sentence "It is not ...". */
  readonly noun: string
}

const MOST_NAMES = 6

async function matches(page: Page, target: Target, kind?: Kind): Promise<Locator | undefined> {
  try {
    const all = await locate(page, target, { kind: kind?.selector })
    return (await all.count()) > 0 ? all : undefined
  } catch (error) {
    if (!/while parsing|not a valid (selector|XPath)|unknown engine/i.test(String(error))) throw error
    throw new Error(`${describeTarget(target)} is not a valid selector`, { cause: error })
  }
}

export const isShown = async (page: Page, target: Target): Promise<boolean> => Boolean(await matches(page, target))

/** The names that the page does have for a role: the likeliest help with one that it lacks. */
async function namesakes(page: Page, target: Target): Promise<string> {
  if (typeof target === "string" || target.role === undefined || target.name === undefined) return ""
  const others = (await page.getByRole(target.role).all()).slice(0, MOST_NAMES)
  const snapshots = await Promise.all(others.map((other) => other.ariaSnapshot()))
  const names = snapshots.flatMap((snapshot) => /^[^"\n]*("[^"\n]{1,60}")/.exec(snapshot)?.[1] ?? [])
  return names.length > 0 ? ` (with that role it has ${[...new Set(names)].join(", ")})` : ""
}

/** Why a target has no visible match, as a clause. */
export async function absence(page: Page, target: Target, kind?: Kind): Promise<string> {
  const subject = describeTarget(target)
  if ((await (await locate(page, target, { includeHidden: true, kind: kind?.selector })).count()) > 0) {
    return `${subject} is in the page, but hidden`
  }
  if (kind && (await isShown(page, target))) return `${subject} is not ${kind.noun}`
  return `${subject} is not in the page at ${new URL(page.url()).pathname}${await namesakes(page, target)}`
}

/** Waits for the first of the targets that has a visible match, and gives its first. */
export async function find(context: ActionContext, targets: ReadonlyArray<Target>, kind?: Kind): Promise<Found> {
  const { page } = context
  if (page.url() === "about:blank") throw new Error('no page has been loaded yet. Begin with "goto"')
  const found = await poll(context, async () => {
    for (const target of targets) {
      const all = await matches(page, target, kind)
      if (all) return { element: all.first(), subject: describeTarget(target) }
    }
    return undefined
  })
  if (found) return found
  const clauses = await Promise.all(targets.map((target) => absence(page, target, kind)))
  throw new Error(`${clauses.join("; ")}. Correct the name, or first do what shows the element`)
}

/** Runs in the page. */
function obstacleOf(element: Element): string | undefined {
  if (element.matches(":disabled") || element.closest("[aria-disabled=true]")) return "is disabled"
  if (element.matches("[readonly]")) return "is read-only"
  const { x, y, width, height } = element.getBoundingClientRect()
  const hit = (element.getRootNode() as Document | ShadowRoot).elementFromPoint(x + width / 2, y + height / 2)
  if (!hit) return "lies outside the window"
  if (element.contains(hit)) return undefined
  if (hit.contains(element)) return element.closest("[inert]") ? "is inert" : "takes no pointer events"
  const cover = hit.closest("dialog, [role=dialog], [role=alertdialog]") ?? hit
  const mark = cover.id
    ? `#${cover.id}`
    : [...cover.classList]
        .slice(0, 2)
        .map((name) => `.${name}`)
        .join("")
  const text = cover.textContent.trim().replace(/\s+/g, " ").slice(0, 40)
  return `is covered by ${cover.localName}${mark}${text && ` ("${text}")`}. Close that first`
}

/** The error for an element that is visible, but could not be used. */
export async function unusable({ element, subject }: Found, otherwise: string): Promise<Error> {
  const obstacle = (await element.count()) > 0 ? await element.evaluate(obstacleOf) : "went away"
  return new Error(`${subject} ${obstacle ?? otherwise}`)
}

/** Does something of Playwright's that waits for its element to be ready, and explains a wait in vain. */
export async function whenReady(found: Found, act: (element: Locator) => Promise<unknown>): Promise<void> {
  try {
    await act(found.element)
  } catch (error) {
    if (!(error instanceof Error && error.name === "TimeoutError")) throw error
    throw await unusable(found, "never kept still")
  }
}
