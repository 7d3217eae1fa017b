import * as Effect from "effect/Effect"
import { chromium } from "playwright"
import { afterAll, describe, expect, it } from "vitest"
import { findBrowser } from "../../../engine/browser/find.ts"
import { Cursor } from "../../../steps/live-reader/cursor.ts"
import { unmarkEdges } from "../../../steps/live-reader/edges.ts"
import { walk } from "../../../steps/live-reader/walk.ts"

const browser = await chromium.launch({ executablePath: (await Effect.runPromise(findBrowser())).path })
afterAll(() => browser.close())

/** Reads a real page's paragraphs as real readers do: within a modal dialog, and repeating itself at either end. */
function standIn(page) {
  let at = 0
  let log = []
  async function go(to) {
    const lines = await page.evaluate(() =>
      [...(document.querySelector(":modal") ?? document).querySelectorAll("p")]
        .filter((line) => line.checkVisibility())
        .map((line) => line.textContent),
    )
    at = Math.max(0, Math.min(to, lines.length - 1))
    log.push(lines[at])
  }
  return {
    speech: { spokenPhraseLog: async () => log, clearSpokenPhraseLog: async () => void (log = []) },
    start: async () => {},
    stop: async () => {},
    capture: (act) => act(),
    toEdge: (direction) => go(direction === "forward" ? 0 : Infinity),
    move: (direction) => go(at + (direction === "forward" ? 1 : -1)),
    jump: async () => {},
    activate: () => page.evaluate(() => document.querySelector("dialog").showModal()),
  }
}

async function open(html, overrides = {}) {
  const page = await browser.newPage()
  await page.setContent(html)
  return { page, cursor: new Cursor("Stand-in", { ...standIn(page), ...overrides }, page) }
}

async function textsOf(cursor, direction) {
  const { spoken, end } = await walk(cursor, direction, { maxPhrases: 50, maxRepeats: 20 })
  return [...spoken.map(({ text }) => text), end.by]
}

const WITH_DIALOG = "<p>One</p><p>Two</p><dialog><p>Offer</p></dialog>"

describe("with a scripted stand-in reader on a real page", () => {
  it("tells the end of the page from a last line that repeats, and leaves the page as it was", async () => {
    const { page, cursor } = await open("<p>Shop</p><p>Add</p><p>Add</p>")
    const before = await page.content()
    expect(await textsOf(cursor, "forward")).toEqual(["Shop", "Add", "Add", "edge"])
    expect(await textsOf(cursor, "backward")).toEqual(["Add", "Add", "Shop", "edge"])
    await unmarkEdges(page)
    expect(await page.content()).toBe(before)
  })

  it("starts before the first phrase, and stays on the last", async () => {
    const { cursor } = await open("<p>One</p><p>Two</p>")
    const heard = []
    for (const direction of ["forward", "forward", "forward", "forward", "backward"] as const)
      heard.push((await cursor.move(direction))?.text)
    expect(heard).toEqual(["One", "Two", undefined, undefined, "One"])
  })

  it("reads what the page adds to its end meanwhile", async () => {
    const { page, cursor } = await open("<p>One</p>")
    await cursor.begin("forward")
    await page.evaluate(() => document.body.insertAdjacentHTML("beforeend", "<p>More</p>"))
    expect(await cursor.move("forward")).toEqual({ text: "More" })
  })

  it("finds the ends of an open modal dialog", async () => {
    const { cursor } = await open(`${WITH_DIALOG}<script>document.querySelector("dialog").showModal()</script>`)
    expect(await textsOf(cursor, "forward")).toEqual(["Offer", "edge"])
  })

  it("follows a dialog that it opened, but not one that opens by itself", async () => {
    const [asked, unasked] = [await open(WITH_DIALOG), await open(WITH_DIALOG)]
    await asked.cursor.begin("forward")
    await asked.cursor.activate()
    expect(await asked.cursor.move("forward")).toBeUndefined()
    await unasked.cursor.begin("forward")
    await standIn(unasked.page).activate()
    await expect(unasked.cursor.move("forward")).rejects.toThrow("A dialog opened")
  })

  it("reads nothing if the reader is in another window", async () => {
    const speech = { spokenPhraseLog: async () => ["Inbox"], clearSpokenPhraseLog: async () => {} }
    const { cursor } = await open("<p>One</p>", { speech })
    await expect(cursor.begin("forward")).rejects.toThrow("could not be brought to the start")
  })
})
