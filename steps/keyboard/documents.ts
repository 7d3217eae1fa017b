import type { ElementRef, Frame, PageScript } from "../../schemas/frame.ts"
import source from "./page/index.ts?script"
import type * as Page from "./page/index.ts"
import type { Begun } from "./page/session.ts"

export const script: PageScript<typeof Page> = { source }

export const keyOf = ({ frame, index }: ElementRef): string => `${frame} ${index}`

export const isSame = (a: ElementRef | undefined, b: ElementRef | undefined): boolean =>
  a !== undefined && b !== undefined && keyOf(a) === keyOf(b)

export interface Recorded extends Begun {
  readonly frame: Frame
  /** Its element in the document around it. */
  readonly owner?: ElementRef
}

/** The documents of a view, each with a recorder in it. */
export class Documents {
  readonly all: Array<Recorded> = []
  readonly #byOwner = new Map<string, Recorded | undefined>()
  readonly #isInPlace: boolean

  constructor(isInPlace: boolean) {
    this.#isInPlace = isInPlace
  }

  get top(): Recorded {
    return this.all[0] as Recorded
  }

  async begin(frame: Frame, owner?: ElementRef): Promise<Recorded> {
    const recorded = { ...(await frame.call(script, "begin", { isInPlace: this.#isInPlace })), frame, owner }
    this.all.push(recorded)
    for (const inner of recorded.frames) await this.within(inner)
    return recorded
  }

  /** Undefined for a frame that did not load, or an `object` that holds no page. */
  async within(owner: ElementRef): Promise<Recorded | undefined> {
    if (!this.#byOwner.has(keyOf(owner))) {
      const entering = this.of(owner).frame.enter(owner)
      this.#byOwner.set(keyOf(owner), await entering.then((frame) => this.begin(frame, owner)).catch(() => undefined))
    }
    return this.#byOwner.get(keyOf(owner))
  }

  of({ frame }: ElementRef): Recorded {
    return this.all.findLast(({ root }) => root.frame === frame) as Recorded
  }

  /** Asks each document about its own elements, and gives the answers in the order of the elements. */
  async map<A>(
    elements: ReadonlyArray<ElementRef>,
    ask: (frame: Frame, own: Array<ElementRef>) => Promise<ReadonlyArray<A>>,
  ): Promise<Array<A>> {
    const answers = new Map<string, Iterator<A>>()
    for (const [id, own] of Map.groupBy(elements, ({ frame }) => frame))
      answers.set(id, (await ask(this.of(own[0] as ElementRef).frame, own)).values())
    return elements.map(({ frame }) => answers.get(frame)?.next().value as A)
  }

  /** Those of the elements that lie in a document. */
  static own({ root }: Recorded, elements: ReadonlyArray<ElementRef>): Array<ElementRef> {
    return elements.filter(({ frame }) => frame === root.frame)
  }

  /** The top document comes last, since a frame that is given focus scrolls the page. A frame may be gone by now. */
  async restore(how: "rewind" | "end"): Promise<void> {
    for (const { frame } of this.all.toReversed()) await frame.call(script, how).catch(() => {})
  }
}
