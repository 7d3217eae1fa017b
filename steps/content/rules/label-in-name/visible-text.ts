import type { RenderedElement } from "../../../../schemas/scene/rendered.ts"
import { contentOf } from "../../../../schemas/scene/content.ts"
import type { Facts } from "../../page/facts.ts"

/** Such a font draws a word as a picture, whether or not it could be loaded here. */
const ICON_FONT = /^[^,]*(icon|symbols|awesome|glyph)/i

function isPainted(node: Node, facts: Facts): boolean {
  const range = facts.document.createRange()
  range.selectNodeContents(node)
  const box = range.getBoundingClientRect()
  return box.width > 0 && box.height > 0 && facts.isOnPage(box)
}

/** The words that are seen in an element, with a space wherever the layout parts them. */
export function visibleTextOf({ source, localName }: RenderedElement, facts: Facts): string {
  const { display, visibility, opacity, fontFamily } = facts.scope.window.getComputedStyle(source)
  if (display === "none") return ""
  if (localName === "br" || opacity === "0" || facts.isClipped(source)) return " "
  const showsText = visibility === "visible" && !ICON_FONT.test(fontFamily)
  const parts = contentOf(facts.scope, source, localName).map((each) => {
    if ("tagName" in each) return visibleTextOf(facts.scene.of(each), facts)
    if (!each.node) return ""
    return showsText && isPainted(each.node, facts) ? (each.node.nodeValue ?? "") : " "
  })
  return /^(inline|contents|ruby)/.test(display) ? parts.join("") : ` ${parts.join("")} `
}
