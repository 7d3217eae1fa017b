import { read, rootsOf } from "../../../../schemas/dom.ts"
import type { ElementRef, PageScope } from "../../../../schemas/frame.ts"
import { isGroup, rulesOf, sheetsOf, type RuleGroup } from "../../../../schemas/sheets.ts"
import { layoutOf, type Placed } from "../../page/layout.ts"
import { isShown } from "../../page/sight.ts"

// https://www.w3.org/WAI/standards-guidelines/act/rules/b33eff/

/** `unread`: a stylesheet of another origin may hold anything. */
export type Turning = "declared" | "unread" | "none"

/** A visible element that is rotated. */
export interface Turned {
  readonly element: ElementRef
  readonly degrees: number
  readonly isPage: boolean
  readonly hasWords: boolean
}

const ROTATES = /rotate|matrix|var\(/

/** Whether any style that depends on the orientation could rotate something. */
export function turningOf({ document }: PageScope): Turning {
  const groups: Array<RuleGroup> = rootsOf(document).flatMap(sheetsOf)
  let turning: Turning = "none"
  for (const group of groups) {
    const readable = rulesOf(group)
    if (!readable) turning = "unread"
    const rules = [...(readable ?? [])]
    if (group.media?.mediaText.includes("orientation") && rules.some(({ cssText }) => ROTATES.test(cssText)))
      return "declared"
    for (const rule of rules) if (isGroup(rule)) groups.push(rule)
  }
  return turning
}

/** The `rotate` property as a transform function. It is an angle, after an axis as a letter or as three numbers. */
function asFunction(rotate: string): string {
  const parts = rotate.split(" ")
  if (rotate === "none") return ""
  if (parts.length === 2) return `rotate${parts[0]?.toUpperCase()}(${parts[1]})`
  return parts.length === 1 ? `rotate(${rotate})` : `rotate3d(${parts.join(",")})`
}

function degreesOf({ style: { rotate, transform } }: Placed): number {
  if (rotate === "none" && transform === "none") return 0
  const { a, b } = new DOMMatrix(`${asFunction(rotate)} ${transform === "none" ? "" : transform}`.trim())
  return (Math.atan2(b, a) * 180) / Math.PI
}

export function turnedIn(scope: PageScope): Array<Turned> {
  const { documentElement, body } = scope.document
  return layoutOf(scope)
    .placed.filter((each) => each.display !== "inline" && degreesOf(each) !== 0 && isShown(each))
    .map((each) => ({
      element: scope.ref(each.element),
      degrees: degreesOf(each),
      isPage: each.element === documentElement || each.element === body,
      hasWords: /\p{L}{2}/u.test(read(each.element, "textContent") ?? ""),
    }))
}

export function areShown(scope: PageScope, elements: ReadonlyArray<ElementRef>): Array<boolean> {
  const wanted = new Set(elements.map(scope.element))
  const shown = layoutOf(scope).placed.filter((each) => wanted.has(each.element) && isShown(each))
  return elements.map((ref) => shown.some(({ element }) => element === scope.element(ref)))
}
