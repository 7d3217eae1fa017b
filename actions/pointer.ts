import { whenReady, type Found } from "./element.ts"

/** Runs in the page. A styled checkbox or radio button lies under its label, which is what a person clicks. */
function surfaceOf(element: Element): Element {
  if (!element.matches("input:is([type=checkbox], [type=radio]):enabled")) return element
  element.scrollIntoView({ block: "nearest", behavior: "instant" })
  const { x, y, width, height } = element.getBoundingClientRect()
  const hit = (element.getRootNode() as Document | ShadowRoot).elementFromPoint(x + width / 2, y + height / 2)
  return (hit === element ? undefined : (element as HTMLInputElement).labels?.[0]) ?? element
}

/** Clicks, or taps on a touch screen. The engine waits for the page that follows, under a longer deadline. */
export const activate = (found: Found): Promise<void> =>
  whenReady(found, async (element) => {
    const isTouch = await element.evaluate(() => matchMedia("(pointer: coarse)").matches)
    const surface = await element.evaluateHandle(surfaceOf)
    // A locator survives an element that is rendered anew, and a handle does not.
    const isOwn = await element.evaluate((own, other) => own === other, surface)
    const receiver = isOwn ? element : surface
    await (isTouch ? receiver.tap() : receiver.click({ noWaitAfter: true }))
  })
