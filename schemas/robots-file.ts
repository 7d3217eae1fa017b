import robotsModule from "robots-parser"
import { readBody } from "./response-body.ts"
import { sentenceOf } from "./sentence.ts"
import type { SourceContext, StepContext } from "./step.ts"

// The site's robots.txt, for the steps that read it: https://www.rfc-editor.org/rfc/rfc9309

/** The name by which a robots.txt addresses Curbcut. */
export const PRODUCT_TOKEN = "curbcut"

/** The least that a crawler must parse (section 2.5). */
const MAX_BYTES = 500 * 1024

// Its types declare a default export, but the CommonJS module is the function itself.
const robotsParser = robotsModule as unknown as typeof robotsModule.default

export type RobotsRules = ReturnType<typeof robotsParser>

/** A file that is missing or refused (4xx) has no rules. One that is `unreachable` may have any (section 2.3.1). */
export type RobotsFile = { readonly url: string } & ({ readonly rules: RobotsRules } | { readonly unreachable: string })

export async function fetchRobotsFile({ site, fetch }: SourceContext & Pick<StepContext, "site">): Promise<RobotsFile> {
  const url = `${site.origin}/robots.txt`
  try {
    const response = await fetch(url)
    const { bytes, cut } = await readBody(response, MAX_BYTES)
    if (response.status >= 500) return { url, unreachable: `It answered ${response.status}.` }
    // Half a rule would match more than the whole one does.
    const wholeLines = cut ? bytes.subarray(0, bytes.lastIndexOf("\n") + 1) : bytes
    return { url, rules: robotsParser(url, response.ok ? new TextDecoder().decode(wholeLines) : "") }
  } catch (thrown) {
    return { url, unreachable: sentenceOf(thrown) }
  }
}
