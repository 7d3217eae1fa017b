import type { Page } from "playwright"
import type { Direction } from "../../schemas/reading.ts"

// A real reader gives no sign at the end of a page: it repeats itself, as it does in a trap or a list of like items.
// So an unseen line is put before the page and one after it. Hearing them also proves that it reads the right window.

export type Edge = "start" | "end"

export const edgeBehind = (direction: Direction): Edge => (direction === "forward" ? "start" : "end")
export const edgeAhead = (direction: Direction): Edge => (direction === "forward" ? "end" : "start")

/** Plain words, which no reader spells out or splits. */
const WORDS = { start: "Curbcut boundary before page", end: "Curbcut boundary after page" }

export const edgeIn = (phrase: string): Edge | undefined =>
  (["start", "end"] as const).find((edge) => phrase.includes(WORDS[edge]))

/** Keeps the lines first and last in the page, or in an open modal dialog. True if they were not there at all. */
export async function markEdges(page: Page): Promise<boolean> {
  const modal = page.locator("dialog:modal, [aria-modal=true]").filter({ visible: true }).last()
  const container = (await modal.count()) > 0 ? modal : page.locator("body").first()
  return container.evaluate((parent, words) => {
    const isNew = parent.querySelector(":scope > [data-curbcut-edge]") === null
    for (const edge of ["start", "end"] as const) {
      const line =
        parent.querySelector<HTMLElement>(`:scope > [data-curbcut-edge=${edge}]`) ?? document.createElement("p")
      if (line === (edge === "start" ? parent.firstElementChild : parent.lastElementChild)) continue
      line.dataset["curbcutEdge"] = edge
      line.textContent = words[edge]
      line.tabIndex = -1
      const place = edge === "start" ? "top: 0" : "bottom: 0"
      line.style.cssText = `all: initial; display: block; position: fixed; ${place}; white-space: nowrap; opacity: 0; pointer-events: none`
      if (edge === "start") parent.prepend(line)
      else parent.append(line)
    }
    return isNew
  }, WORDS)
}

export const unmarkEdges = (page: Page): Promise<void> =>
  page.locator("[data-curbcut-edge]").evaluateAll((lines) => lines.forEach((line) => line.remove()))

/** Every reader's cursor follows the focus. */
export const focusEdge = (page: Page, edge: Edge): Promise<void> => page.locator(`[data-curbcut-edge=${edge}]`).focus()
