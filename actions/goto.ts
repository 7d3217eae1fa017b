import type { OptionsOf } from "../schemas/options.ts"
import type { Action } from "../schemas/step.ts"
import { isWeb } from "../schemas/web.ts"

const options = {
  type: "object",
  properties: {
    url: {
      type: "string",
      minLength: 1,
      description: "An address. A relative one is read as a link on the site's start page would be.",
    },
  },
  required: ["url"],
  additionalProperties: false,
} as const

const goto: Action<OptionsOf<typeof options>> = {
  name: "goto",
  description: "Loads a page.",
  options,
  shorthand: "url",
  async run({ url }, { page, site }) {
    const address = URL.parse(url, site)
    if (!address || !isWeb(address)) throw new Error("it takes a path, or an http or https address")
    try {
      await page.goto(address.href, { waitUntil: "domcontentloaded" })
    } catch (cause) {
      // Playwright's message holds the query, which may hold a token.
      const isLate = cause instanceof Error && cause.name === "TimeoutError"
      const fault = isLate ? "it took longer than limits.viewTimeout" : /net::\w+|Download/.exec(String(cause))?.[0]
      // The page's own script has sent the browser on, and the engine follows it.
      if (fault === undefined && String(cause).includes("interrupted by another navigation")) return
      throw new Error(`${address.origin}${address.pathname} could not be loaded${fault ? `: ${fault}` : ""}`, { cause })
    }
  },
}

export default goto
