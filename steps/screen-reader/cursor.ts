import type { ElementRef, Frame } from "../../schemas/frame.ts"
import type { ReaderContext, VirtualReader } from "../../schemas/reader.ts"
import { seek, type Direction, type Stop, type Walk } from "../../schemas/reading.ts"
import type { OutlineKind } from "../../schemas/vocabulary.ts"
import { listen } from "./listen.ts"
import { script } from "./script.ts"
import { walk } from "./walk.ts"

const BEFORE_FIRST = -1

const isAt = ({ element }: Stop, { frame, index }: ElementRef): boolean =>
  element.frame === frame && element.index === index

/** Where a phrase stands in a later reading of its page. An element with several, as of text, keeps their order. */
function follow(stop: Stop, earlier: ReadonlyArray<Stop>, later: ReadonlyArray<Stop>): Stop | undefined {
  const isAlike = (each: Stop): boolean =>
    each.frame === stop.frame && isAt(each, stop.element) && each.role === stop.role && each.isEnd === stop.isEnd
  return later.filter(isAlike)[earlier.filter(isAlike).indexOf(stop)]
}

class Cursor implements VirtualReader {
  readonly name = "the virtual reader"
  readonly #context: ReaderContext
  #top: Frame | undefined
  #walk: Walk = { stops: [], unread: [] }
  #at = BEFORE_FIRST
  /** The element at the cursor is gone, and the cursor is in the gap before the phrase at `#at`. */
  #isAdrift = false

  constructor(context: ReaderContext) {
    this.#context = context
  }

  get current(): Stop | undefined {
    return this.#isAdrift ? undefined : this.#walk.stops[this.#at]
  }

  get stops(): ReadonlyArray<Stop> {
    return this.#walk.stops
  }

  get unread(): ReadonlyArray<string> {
    return this.#walk.unread
  }

  #goTo(at: number): Stop | undefined {
    this.#at = at
    this.#isAdrift = false
    return this.current
  }

  async refresh(): Promise<void> {
    const [{ frame }, { current }, earlier] = [this.#context, this, this.#walk.stops]
    this.#walk = await walk(frame)
    const { stops } = this.#walk
    const kept = current && follow(current, earlier, stops)
    if (frame !== this.#top) this.#goTo(BEFORE_FIRST)
    else if (kept) this.#goTo(stops.indexOf(kept))
    else if (this.#at !== BEFORE_FIRST) {
      this.#at = Math.min(this.#at, stops.length - 1)
      this.#isAdrift = true
    }
    this.#top = frame
  }

  seek(isWanted: (stop: Stop) => boolean, direction: Direction): Stop | undefined {
    const from = this.#isAdrift && direction === "forward" ? this.#at - 1 : this.#at
    const found = seek(this.#walk.stops, from, direction, isWanted)
    return found === undefined ? undefined : this.#goTo(found)
  }

  async move(direction: Direction): Promise<Stop | undefined> {
    return this.seek(() => true, direction)
  }

  async jump(kind: OutlineKind, direction: Direction): Promise<Stop | undefined> {
    return this.seek((stop) => stop.kind === kind, direction)
  }

  async begin(direction: Direction): Promise<Stop | undefined> {
    await this.refresh()
    return this.#goTo(direction === "forward" ? 0 : this.#walk.stops.length - 1)
  }

  #target(): Stop {
    if (this.current) return this.current
    throw new Error(this.#isAdrift ? "The element at the cursor is gone. Move on first." : "Move to an element first.")
  }

  /** The cursor goes with the focus, and with a link to a part of the page, as a real reader's does. */
  async #followFocus(hasMoved: boolean): Promise<void> {
    const { stops } = this.#walk
    for (const frame of new Set(stops.map((stop) => stop.frame))) {
      const point = await frame.call(script, "pointOfRegard")
      const at = point && (point.hasFocus || hasMoved) ? stops.findIndex((stop) => isAt(stop, point.element)) : -1
      if (at >= 0) return void this.#goTo(at)
    }
  }

  async #hear(act: () => Promise<void>): Promise<ReadonlyArray<string>> {
    const context = this.#context
    const listener = listen()
    const addressNow = async (): Promise<string> => context.frame.evaluate(({ window }) => window.location.href)
    const address = await addressNow()
    await listener({ frame: context.frame, isLast: false })
    let said: ReadonlyArray<string>
    try {
      await act()
      await context.settle()
    } finally {
      said = await listener({ frame: context.frame, isLast: true })
    }
    await this.refresh()
    const hasMoved = (await addressNow()) !== address
    if (hasMoved || said.some((phrase) => phrase.startsWith("focus: "))) await this.#followFocus(hasMoved)
    return said
  }

  async activate(): Promise<ReadonlyArray<string>> {
    const { frame, element } = this.#target()
    return this.#hear(async () => {
      const { isDisabled, address } = await frame.call(script, "activate", element)
      if (isDisabled) throw new Error("The element at the cursor is disabled.")
      if (address !== undefined) await this.#context.perform([{ goto: address }])
    })
  }

  async type(text: string): Promise<ReadonlyArray<string>> {
    const { frame, element } = this.#target()
    if (!(await frame.call(script, "takesText", element)))
      throw new Error("The cursor is not on a field that takes text. Move to one first.")
    const selector = await this.#context.selectorOf(element)
    return this.#hear(() => this.#context.perform([{ type: { selector, text } }]))
  }

  press(key: string): Promise<ReadonlyArray<string>> {
    return this.#hear(() => this.#context.perform([{ press: key }]))
  }

  async stop(): Promise<void> {}
}

/** It reads the page at its first `begin` or `refresh`. */
export const virtualReader = (context: ReaderContext): VirtualReader => new Cursor(context)
