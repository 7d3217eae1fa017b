import type { PageScope } from "../../../schemas/frame.ts"
import { rootsOf } from "../../../schemas/dom.ts"

export interface Size {
  readonly elements: number
  /** Of markup. Not counted where there are too many elements already. */
  readonly characters: number
}

export function sizeOf({ document }: PageScope, mostElements: number): Size {
  // Finding the shadow roots takes a walk over every element.
  const inLight = document.getElementsByTagName("*").length
  if (inLight > mostElements) return { elements: inLight, characters: 0 }
  const shadows = rootsOf(document).slice(1) as Array<ShadowRoot>
  return {
    elements: shadows.reduce((sum, root) => sum + root.querySelectorAll("*").length, inLight),
    characters: shadows.reduce(
      (sum, root) => sum + root.innerHTML.length,
      document.documentElement?.outerHTML.length ?? 0,
    ),
  }
}
