import type { Page } from "playwright"
import type { Reader, Spoken } from "../../schemas/reader.ts"
import type { Direction } from "../../schemas/reading.ts"
import type { OutlineKind } from "../../schemas/vocabulary.ts"
import type { Driver } from "./drivers.ts"
import { edgeAhead, edgeBehind, edgeIn, focusEdge, markEdges, unmarkEdges } from "./edges.ts"

/** A reader that has just started may take a while to notice the window. */
const TRIES_AT_EDGE = 4

/** A running real reader, on one page. */
export class Cursor implements Omit<Reader, "stop"> {
  readonly name: string
  readonly #driver: Driver
  readonly #page: Page
  #isPlaced = false

  constructor(name: string, driver: Driver, page: Page) {
    this.name = name
    this.#driver = driver
    this.#page = page
  }

  async #hear(command: () => Promise<unknown>): Promise<string> {
    const { speech } = this.#driver
    await speech.clearSpokenPhraseLog()
    await command()
    return (await speech.spokenPhraseLog()).join(" ").trim()
  }

  #step(direction: Direction): Promise<string> {
    return this.#hear(() => this.#driver.move(direction))
  }

  async #place(direction: Direction): Promise<void> {
    const edge = edgeBehind(direction)
    await unmarkEdges(this.#page)
    await markEdges(this.#page)
    for (let tries = 0; tries < TRIES_AT_EDGE; tries++) {
      const onFocus = await this.#hear(() =>
        this.#driver.capture(async () => {
          await this.#page.bringToFront()
          await focusEdge(this.#page, edge)
        }),
      )
      const atEdge = await this.#hear(() => this.#driver.toEdge(direction))
      this.#isPlaced = edgeIn(atEdge || onFocus) === edge
      if (this.#isPlaced) return
    }
    // What it said instead is not told: it may be from another of the user's windows.
    throw new Error(
      `${this.name} could not be brought to the ${edge} of the page. Keep the browser's window in front and the screen unlocked, and see whether the page holds the focus in one place.`,
    )
  }

  async begin(direction: Direction): Promise<Spoken | undefined> {
    await this.#place(direction)
    return this.move(direction)
  }

  async move(direction: Direction): Promise<Spoken | undefined> {
    if (this.#isPlaced) await markEdges(this.#page)
    else await this.#place("forward")
    let text = await this.#step(direction)
    // The page has sent the cursor round to where the reading began.
    if (edgeIn(text) === edgeBehind(direction)) text = await this.#step(direction)
    if (edgeIn(text) !== edgeAhead(direction)) return { text }
    await this.#step(direction === "forward" ? "backward" : "forward")
    return undefined
  }

  /** Where there is no more of a kind, the reader says so in its own words. */
  async jump(kind: OutlineKind, direction: Direction): Promise<Spoken | undefined> {
    if (!this.#isPlaced) await this.#place("forward")
    return { text: await this.#hear(() => this.#driver.jump(kind, direction)) }
  }

  async activate(): Promise<ReadonlyArray<string>> {
    const before = this.#page.url()
    const said = await this.#hear(this.#driver.activate)
    if (this.#page.url() !== before) this.#isPlaced = false
    return said ? [said] : []
  }

  /** The keys go to the page, not through the system: Guidepup cannot type with Orca, and others would echo a password. */
  async type(text: string): Promise<ReadonlyArray<string>> {
    const said = await this.#hear(() => this.#driver.capture(() => this.#page.keyboard.type(text)))
    return said ? [said] : []
  }
}
