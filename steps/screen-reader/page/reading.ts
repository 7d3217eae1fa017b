import { roles } from "virtual-screen-reader:inner"
import { rootsOf } from "../../../schemas/dom.ts"
import type { PageScope } from "../../../schemas/frame.ts"
import type { Announcement } from "../../../schemas/reading.ts"
import { modalIn } from "../../../schemas/scene/exposure.ts"
import { speak, type Spoken } from "./phrases.ts"
import { Scene } from "../../../schemas/scene/scene.ts"
import { growTree } from "./tree.ts"

/** Whether the element's phrase stands for its content too, as a link's or a button's does. */
const speaksForContent = ({ branch }: Spoken): boolean =>
  branch.childrenPresentational || roles[branch.role]?.nameFrom === "authorAndContents"

/** One document, read from top to bottom at one moment. */
export class Reading {
  readonly spoken: ReadonlyArray<Spoken>
  readonly #scene: Scene
  readonly #exposed: ReadonlySet<Element>
  #firsts: Map<Element, Spoken> | undefined

  constructor(scope: PageScope) {
    this.#scene = new Scene(scope, rootsOf(scope.document))
    const { top, exposed } = growTree(this.#scene, modalIn(scope, this.#scene.roots))
    this.#exposed = exposed
    this.spoken = speak(this.#scene, top)
  }

  #findFirsts(): Map<Element, Spoken> {
    const firsts = new Map<Element, Spoken>()
    for (const spoken of this.spoken) {
      let each: Element | undefined = spoken.element
      for (; each && !firsts.has(each); each = this.#scene.parentOf(each)) firsts.set(each, spoken)
    }
    return firsts
  }

  /** What is heard on arriving at an element: its own phrase, or else the first of its content. */
  firstAt(element: Element): Spoken | undefined {
    this.#firsts ??= this.#findFirsts()
    const isTop = element === this.#scene.scope.document.documentElement
    return isTop || this.#exposed.has(element) ? this.#firsts.get(element) : undefined
  }

  announcementOf(element: Element): Announcement | null {
    const own = this.firstAt(element)
    if (own) return { phrase: own.phrase.text }
    if (!this.#exposed.has(element)) return null
    for (let each = this.#scene.parentOf(element); each; each = this.#scene.parentOf(each)) {
      const spoken = this.firstAt(each)
      if (spoken?.element === each && speaksForContent(spoken)) return { phrase: spoken.phrase.text, isWithin: true }
    }
    return null
  }
}
