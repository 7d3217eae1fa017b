import type { Page } from "playwright"
import { pageMatcher } from "./page-pattern.ts"
import { describeTarget, locate, targetSchema, wordsPattern, type Target } from "./target.ts"

// What a page must show: for a journey to be achieved, or for `wait` to end.

export const conditionProperties = {
  url: { type: "string", minLength: 1, description: "A page pattern that the address must match." },
  element: { ...targetSchema, description: "An element that must be visible." },
  text: { type: "string", minLength: 1, description: "Words that must be visible, in any letter case." },
} as const

export const successSchema = {
  type: "object",
  description: "What the browser must show at the end, and must not have shown at the start. All its parts must hold.",
  properties: conditionProperties,
  minProperties: 1,
  additionalProperties: false,
} as const

export const HELD_ALREADY =
  "Its success condition held at the start already, so it proves nothing. Name something that only the end shows."

export interface Condition {
  readonly url?: string
  readonly element?: Target
  readonly text?: string
}

async function showsText(page: Page, text: string): Promise<boolean> {
  const words = wordsPattern(text)
  for (const frame of page.frames()) {
    const owner = frame.parentFrame() && (await frame.frameElement())
    if (owner && !(await owner.isVisible())) continue
    // `innerText` is what is rendered, but it leaves out shadow trees. Playwright's search enters them.
    if (words.test(await frame.evaluate(() => document.body?.innerText ?? ""))) return true
    const inShadowTree = { hasNot: frame.locator("xpath=ancestor-or-self::html") }
    if ((await frame.getByText(words).filter(inShadowTree).visible().count()) > 0) return true
  }
  return false
}

/** The first part of a condition that does not hold now, as a clause. Undefined if all of it holds. */
export async function unmet(page: Page, { url, element, text }: Condition, site: URL): Promise<string | undefined> {
  const shown = new URL(page.url())
  if (url !== undefined && !pageMatcher([url], site)(shown)) {
    // A query may hold a token.
    return `the browser is at ${shown.href.replace(/[?#].*/s, "")}, which does not match ${url}`
  }
  if (element !== undefined && (await (await locate(page, element)).count()) === 0) {
    return `the page does not show ${describeTarget(element)}`
  }
  if (text !== undefined && !(await showsText(page, text))) return `the page does not show the text "${text}"`
  return undefined
}
