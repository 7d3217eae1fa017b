import { rootsOf } from "../../../schemas/dom.ts"
import type { PageScope } from "../../../schemas/frame.ts"

/**
 * Adds styles to the document and its shadow trees, and gives a way to take them off. A constructed sheet leaves the
 * DOM as it is, and no Content Security Policy refuses it.
 */
export function adopt({ window, document }: PageScope, css: string): () => void {
  const sheet = new window.CSSStyleSheet()
  sheet.replaceSync(css)
  const roots = rootsOf(document)
  for (const root of roots) root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet]
  return () => {
    for (const root of roots) root.adoptedStyleSheets = root.adoptedStyleSheets.filter((each) => each !== sheet)
  }
}
