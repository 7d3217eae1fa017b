import type { ElementRef } from "../../schemas/frame.ts"
import type { CheckContext } from "../../schemas/step.ts"
import { isSame, script, type Documents, type Recorded } from "./documents.ts"
import type { Landing, Looking } from "./page/landing.ts"

export type Direction = "Tab" | "Shift+Tab"

export const reverseOf = (direction: Direction): Direction => (direction === "Tab" ? "Shift+Tab" : "Tab")

/** Moves focus, and tells where it is, in whichever frame. Boxes are in the top document's viewport. */
export class Cursor {
  readonly #context: CheckContext
  readonly #documents: Documents
  #within: Recorded
  #last: ElementRef | undefined
  /** A script of the page hears keys before the recorder does, so they go one by one. */
  #isOverruled = false
  #mayBeOutside = false

  constructor(context: CheckContext, documents: Documents) {
    this.#context = context
    this.#documents = documents
    this.#within = documents.top
  }

  async #lookIn(document: Recorded, looking: Looking): Promise<Landing> {
    const landing = await document.frame.call(script, "look", looking)
    this.#within = document
    const inner = landing.isFrame && landing.element && (await this.#documents.within(landing.element))
    if (!inner) return landing
    const found = await this.#lookIn(inner, { ...looking, mayLeave: false }).catch((): Landing => ({}))
    if (!found.box || !landing.box) return { ...landing, passed: found.passed, departure: found.departure }
    const box = { ...found.box, x: found.box.x + landing.box.x, y: found.box.y + landing.box.y }
    return { ...found, box, departure: found.departure ?? landing.departure }
  }

  async look(looking: Looking = {}): Promise<Landing> {
    const { top } = this.#documents
    // The frame that focus has just left may take it back.
    if (this.#within !== top) await this.#within.frame.call(script, "rest", looking.isPatient ?? false).catch(() => {})
    const landing = await this.#lookIn(top, looking)
    this.#last = landing.element
    this.#mayBeOutside ||= looking.mayLeave === true
    return landing
  }

  async press(key: string, looking: Looking = {}): Promise<Landing> {
    await this.#context.press(key)
    return this.look({ ...looking, mayLeave: key.endsWith("Tab") })
  }

  /** Presses up to `most` times, and stops early at whatever needs a closer look. Focus is at the last landing. */
  async advance(direction: Direction, most: number, watches: boolean): Promise<Array<Landing>> {
    const { top } = this.#documents
    const from = this.#last
    if (most === 1 || !from || this.#within !== top || this.#isOverruled)
      return [await this.press(direction, { watches })]
    const times = await top.frame.call(script, "expectBurst", { isBackward: direction !== "Tab", watches, most })
    await this.#context.press(direction, times)
    const { stops, presses } = await top.frame.call(script, "endBurst")
    if (times > 1 && presses < times) {
      this.#isOverruled = true
      await this.goTo(from, { isQuiet: true })
      return this.advance(direction, most, watches)
    }
    return [...stops.map((element) => ({ element })), await this.look({ watches, mayLeave: true })]
  }

  /** A page that has been left for the browser's controls hears of no focus until a key leads back into it. */
  async reenter(): Promise<void> {
    for (const key of ["Tab", "Shift+Tab"]) {
      if (await this.#documents.top.frame.call(script, "hasFocus")) break
      await this.press(key)
    }
    this.#mayBeOutside = false
  }

  /** Gives an element focus as a script would. `isQuiet` keeps the one that has it from holding on. */
  async goTo(to: ElementRef, { isQuiet = false, ...looking }: Looking & { isQuiet?: boolean } = {}): Promise<Landing> {
    if (this.#mayBeOutside) await this.reenter()
    await this.#documents.of(to).frame.call(script, "moveFocus", { to, isQuiet })
    return this.look(looking)
  }

  /** Comes to a stop with the Tab key, from the one before it, and waits out all that the page does then. */
  async arrive(stop: ElementRef, before: ElementRef | undefined): Promise<Landing> {
    if (before) {
      await this.goTo(before, { isQuiet: true })
      const landing = await this.press("Tab", { isPatient: true })
      if (isSame(landing.element, stop)) return landing
    }
    return this.goTo(stop, { isQuiet: true, isPatient: true })
  }

  async blur(looking: Looking = {}): Promise<Landing> {
    await this.#within.frame.call(script, "moveFocus", { isQuiet: false })
    return this.look(looking)
  }
}
