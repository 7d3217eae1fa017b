import type { ElementRef } from "../../../../schemas/frame.ts"
import type { Fault } from "../../../../schemas/rule.ts"
import type { Acquittal } from "../../../../schemas/step.ts"
import { quoted, wordsOf } from "../../page/words.ts"
import type { Decide, Noted } from "../../rule.ts"

interface Embedded {
  readonly element: ElementRef
  readonly url: string
  readonly title: string
  readonly text: string
  readonly markup: string
}

/** Each shows something else, and all serve one purpose. */
const ADVERTISEMENT = /\b(ads?|advert\w*|sponsor\w*|promo\w*|banner|werbung|anzeige|publici\w*|anuncio)\b/i
/** The share of the shorter text's words that may be in the other too, by chance. */
const CHANCE_OVERLAP = 0.1

async function read({ frame, element }: Noted<string>): Promise<Embedded | undefined> {
  if (!element) return undefined
  // One that did not load has made the view partial already.
  const inner = await frame.enter(element).catch(() => undefined)
  const content = await inner?.evaluate(({ document }) => ({
    url: document.URL,
    title: document.title,
    text: document.body?.innerText.slice(0, 20_000) ?? "",
    markup: document.body?.innerHTML ?? "",
  }))
  return content && { element, ...content }
}

const isSame = (a: Embedded, b: Embedded): boolean =>
  (a.url === b.url && !a.url.startsWith("about:")) || (a.title === b.title && a.markup === b.markup && a.text !== "")

function isUnrelated(a: Embedded, b: Embedded): boolean {
  const [ours, theirs] = [new Set(wordsOf(a.text)), new Set(wordsOf(b.text))]
  const areTitled = a.title !== "" && b.title !== "" && a.title !== b.title
  return areTitled && ours.intersection(theirs).size < CHANCE_OVERLAP * Math.min(ours.size, theirs.size)
}

export const decide: Decide<string> = async (notes, { site }) => {
  const faults: Array<Fault> = []
  const acquittals: Array<Acquittal> = []
  const isOwn = ({ url }: Embedded): boolean => URL.parse(url)?.origin === site.origin
  for (const group of Map.groupBy(notes, ({ note }) => note.toLowerCase()).values()) {
    if (group.length < 2) continue
    const [first, ...others] = await Promise.all(group.map(read))
    if (!first || !others.every((other) => other !== undefined)) continue
    const name = group[0]?.note ?? ""
    const different = others.filter((other) => !isSame(first, other))
    const reason =
      different.length === 0
        ? "All frames of this name show the same document."
        : "The frames of this name that differ are reported as content/frame-same-name."
    for (const each of [first, ...others])
      if (!different.includes(each)) acquittals.push({ rule: "axe/frame-title-unique", element: each.element, reason })
    for (const other of different) {
      const isCertain = isOwn(first) && isOwn(other) && !ADVERTISEMENT.test(name) && isUnrelated(first, other)
      const message = `An earlier frame is named ${quoted(name)} too, and shows ${isCertain ? "an unrelated" : "another"} document.`
      faults.push({ kind: isCertain ? "violation" : "review", element: other.element, message })
    }
  }
  return { faults, acquittals }
}
