import type { Action } from "../schemas/step.ts"

const back: Action = {
  name: "back",
  description: "Goes back one page, as the browser's own button does.",
  async run(_options, { page }) {
    const session = await page.context().newCDPSession(page)
    const { currentIndex, entries } = await session.send("Page.getNavigationHistory")
    await session.detach()
    // A tab serves many visits, and has a blank page between each and the next.
    if (!entries[currentIndex - 1]?.url.startsWith("http")) throw new Error("there is no earlier page")
    await page.goBack({ waitUntil: "domcontentloaded" })
  },
}

export default back
