import { embed } from "../../../../scripts/embed.ts"

const { code } = await embed.load(`${import.meta.dirname}/page.ts?script`)
const source = JSON.parse(code.replace("export default ", ""))

export const trackClicks = (page) => page.addInitScript(`(${source}).trackClicks()`)

/** Calls a function of page.ts in a Playwright page, with no engine in between. */
export const inPage = (page, name) => page.evaluate(`(${source}).${name}()`)
