import { spy, spyOnGetter } from "./natives.ts"

// Writing out a page's stylesheets is slow, and needless unless a script has been at them.

const CHANGES = ["insertRule", "deleteRule", "addRule", "removeRule", "replace", "replaceSync"] as const

let isTouched = false

export function trackStyles(): void {
  const touch = (): void => void (isTouched = true)
  for (const method of CHANGES) spy(CSSStyleSheet.prototype, method, touch)
  // The only ways to a rule, through which it can be changed in many more.
  spyOnGetter(CSSStyleSheet.prototype, "cssRules", touch)
  spyOnGetter(CSSStyleSheet.prototype, "rules", touch)
  // Only the rules tell which custom states matter.
  spyOnGetter(ElementInternals.prototype, "states", touch)
}

export const scriptsStyles = (): boolean => isTouched
