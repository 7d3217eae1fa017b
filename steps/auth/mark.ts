import type { PageScope } from "../../schemas/frame.ts"
import type { Looking } from "../../schemas/step.ts"
import { locate, type Target } from "../../schemas/target.ts"

/** Null for a selector that is not plain CSS. */
function matchesAnywhere({ document }: PageScope, selector: string): boolean | null {
  const roots: Array<ParentNode> = [document]
  try {
    for (const root of roots) {
      if (root.querySelector(selector)) return true
      for (const { shadowRoot } of root.querySelectorAll("*")) if (shadowRoot) roots.push(shadowRoot)
    }
    return false
  } catch {
    return null
  }
}

/** Whether an element is in the DOM, shown or not. Plain CSS leaves `page` alone, which would cost each visit a tab. */
export async function isPresent(target: Target, context: Looking): Promise<boolean> {
  const selector = typeof target === "string" ? target : target.selector
  const matches = selector === undefined ? null : await context.frame.evaluate(matchesAnywhere, selector)
  if (matches !== null) return matches
  const found = await locate(context.page, target, { includeHidden: true })
  return (await found.count()) > 0
}
