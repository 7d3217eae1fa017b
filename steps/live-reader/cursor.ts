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
  /** The address of the page on which the cursor was put. */
  #placedOn: string | undefined
  #hasActed = false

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
      if (edgeIn(atEdge || onFocus) !== edge) continue
      this.#placedOn = this.#page.url()
      return
    }
    // What it said instead is not told: it may be from another of the user's windows.
    throw new Error(
      `${this.name} could not be brought to the ${edge} of the page. Keep the browser's window in front and the screen unlocked, and see whether the page holds the focus in one place.`,
    )
  }

  /** The ends of a dialog that opens by itself must not pass for those of the page. */
  async #followPage(): Promise<void> {
    const isElsewhere = await markEdges(this.#page)
    const isUnasked = !this.#hasActed
    this.#hasActed = false
    if (this.#placedOn === undefined || (isElsewhere && this.#placedOn !== this.#page.url()))
      await this.#place("forward")
    else if (isElsewhere && isUnasked) throw new Error("A dialog opened or closed by itself, or the page was replaced.")
  }

  async begin(direction: Direction): Promise<Spoken | undefined> {
    await this.#place(direction)
    return this.move(direction)
  }

  async move(direction: Direction): Promise<Spoken | undefined> {
    await this.#followPage()
    let text = await this.#step(direction)
    // The page has sent the cursor round to where the reading began.
    if (edgeIn(text) === edgeBehind(direction)) text = await this.#step(direction)
    if (edgeIn(text) !== edgeAhead(direction)) return { text }
    await this.#step(direction === "forward" ? "backward" : "forward")
    return undefined
  }

  /** Where there is no more of a kind, the reader says so in its own words. */
  async jump(kind: OutlineKind, direction: Direction): Promise<Spoken | undefined> {
    await this.#followPage()
    return { text: await this.#hear(() => this.#driver.jump(kind, direction)) }
  }

  async #act(command: () => Promise<unknown>): Promise<ReadonlyArray<string>> {
    this.#hasActed = true
    const said = await this.#hear(command)
    return said ? [said] : []
  }

  activate(): Promise<ReadonlyArray<string>> {
    return this.#act(this.#driver.activate)
  }

  /** The keys go to the page, not through the system: Guidepup cannot type with Orca. */
  type(text: string): Promise<ReadonlyArray<string>> {
    return this.#act(() => this.#driver.capture(() => this.#page.keyboard.type(text)))
  }
}
