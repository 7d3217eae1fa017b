import type { Page } from "playwright"

export const DIRECTIONS = ["down", "up", "top", "bottom"] as const
export type Direction = (typeof DIRECTIONS)[number]

/** Runs in the page. The innermost pane that can still move does, as under a wheel. */
function move(direction: Direction): void {
  const panes: Array<Element> = []
  for (let at = document.elementFromPoint(innerWidth / 2, innerHeight / 2); at; at = at.parentElement) {
    if (/auto|scroll/.test(getComputedStyle(at).overflowY)) panes.push(at)
  }
  for (const pane of [...panes, document.scrollingElement ?? document.documentElement]) {
    const { scrollTop, scrollHeight, clientHeight } = pane
    const screen = 0.9 * Math.min(clientHeight, innerHeight)
    const top = { down: screen, up: -screen, top: -scrollHeight, bottom: scrollHeight }[direction]
    pane.scrollBy({ top, behavior: "instant" })
    if (pane.scrollTop !== scrollTop) return
  }
}

export const scrollPage = (page: Page, direction: Direction): Promise<void> => page.evaluate(move, direction)
