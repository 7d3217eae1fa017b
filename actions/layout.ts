import type { ElementRef, Frame, PageScope } from "../schemas/frame.ts"

// What a page shows, in enough detail to tell whether a click has opened anything.

interface Shown {
  readonly box: ReadonlyArray<number>
  /** Its own text without digits, so that a clock is no change. */
  readonly words: string
}

/** The visible elements of a page and its frames. */
export type Layout = ReadonlyMap<string, Shown>

/** In CSS pixels. A focus ring or a hover effect moves things by less. */
const NUDGE = 16

/** Runs in the page. */
function measure({ document, ref }: PageScope): Array<Shown & { ref: ElementRef; isFrame: boolean }> {
  const elements = [...document.querySelectorAll("body *")]
  for (const { shadowRoot } of elements)
    for (const inner of shadowRoot?.querySelectorAll("*") ?? []) elements.push(inner)
  return elements.flatMap((element) => {
    if (!element.checkVisibility({ opacityProperty: true, visibilityProperty: true })) return []
    const { x, y, width, height } = element.getBoundingClientRect()
    if (width === 0 || height === 0) return []
    const texts = [...element.childNodes].map((node) => (node.nodeType === Node.TEXT_NODE ? node.nodeValue : ""))
    const words = texts.join("").replace(/[\d\s]/g, "")
    return [{ ref: ref(element), box: [x, y, width, height], words, isFrame: element.matches("iframe, frame") }]
  })
}

export async function layoutOf(frame: Frame): Promise<Layout> {
  const shown = await frame.evaluate(measure)
  const inner = await Promise.allSettled(
    shown.filter(({ isFrame }) => isFrame).map(async ({ ref }) => layoutOf(await frame.enter(ref))),
  )
  return new Map([
    ...shown.map((each) => [`${each.ref.frame} ${each.ref.index}`, each] as const),
    // A frame that did not load shows nothing.
    ...inner.flatMap((each) => (each.status === "fulfilled" ? [...each.value] : [])),
  ])
}

/** Whether an element has appeared, moved, grown or been reworded. */
export const showsMore = (before: Layout, after: Layout): boolean =>
  after.entries().some(([key, { box, words }]) => {
    const earlier = before.get(key)
    return earlier?.words !== words || box.some((side, index) => Math.abs(side - (earlier.box[index] ?? 0)) > NUDGE)
  })
