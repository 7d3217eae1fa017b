import type { PageScope } from "../../../schemas/frame.ts"
import { parentOf, rootsOf } from "../../../schemas/dom.ts"

// Blanks out secrets for a screenshot. The page is told only of those that it already shows.

/** An animation outranks the page's styles and its Content Security Policy, and leaves the DOM as it is. */
const BLANK = { backgroundColor: "#888", filter: "contrast(0)" }

let masks: Array<Animation> = []

function* textsOf({ document }: PageScope): Generator<[Element, string]> {
  for (const root of rootsOf(document)) {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT)
    for (let node = walker.nextNode(); node; node = walker.nextNode()) {
      const holder = node.parentElement ?? (root as ShadowRoot).host
      if (node.nodeValue && holder.localName !== "script" && holder.localName !== "style")
        yield [holder, node.nodeValue]
    }
    for (const field of root.querySelectorAll<HTMLInputElement>("input, textarea"))
      yield [field, `${field.value}\n${field.placeholder}`]
  }
}

export const shownText = (scope: PageScope): string => Array.from(textsOf(scope), ([, text]) => text).join("\n")

export function mask(scope: PageScope, secrets: ReadonlyArray<string>): void {
  for (const [holder, text] of textsOf(scope)) {
    if (!secrets.some((secret) => text.includes(secret))) continue
    // An option is painted by its list, and an element with no box of its own by its parent.
    let painted = holder.closest("select") ?? holder
    while (scope.window.getComputedStyle(painted).display === "contents") painted = parentOf(painted) as Element
    masks.push(painted.animate([BLANK, BLANK], { duration: 1, fill: "both" }))
  }
}

export function unmask(): void {
  for (const each of masks) each.cancel()
  masks = []
}
