import { fetchRobotsFile, PRODUCT_TOKEN } from "../../schemas/robots-file.ts"
import type { Skip, SourceContext, StepContext } from "../../schemas/step.ts"

const OVERRIDE = "If the site is yours, set `robots: ignore` in the crawl step."

/** A name that only a rule for a whole folder matches. */
const ANY_NAME = "~"

export interface Robots {
  readonly skip: (url: URL) => Skip | undefined
  readonly rateLimit?: number
  readonly gaps: ReadonlyArray<string>
  readonly notices: ReadonlyArray<string>
}

/** Addresses that stand for the pages that the crawl is meant to reach. */
function samplesOf(site: URL, include: ReadonlyArray<string> = ["*"]): Array<URL> {
  return include
    .map((pattern) => pattern.replaceAll(/\*+/g, ANY_NAME).replaceAll(/\{([^,}]*)[^}]*\}/g, "$1"))
    .map((address) => URL.parse(address, site))
    .filter((url) => url !== null)
}

/** What the site's robots.txt means for a crawl. It has no say over other origins. */
export async function readRobots(
  context: SourceContext & StepContext,
  include: ReadonlyArray<string> | undefined,
): Promise<Robots> {
  const { site } = context
  const file = await fetchRobotsFile(context)
  if ("unreachable" in file) {
    const reason = `${file.url} could not be read, which forbids all crawling. ${file.unreachable} ${OVERRIDE}`
    return {
      skip: (url) => (url.origin === site.origin ? { cause: "robots", reason } : undefined),
      gaps: [reason],
      notices: [],
    }
  }

  const { rules } = file
  const forbids = (url: URL): boolean => rules.isAllowed(url.href, PRODUCT_TOKEN) === false
  const lineFor = (url: URL): string => `Line ${rules.getMatchingLineNumber(url.href, PRODUCT_TOKEN)} of ${file.url}`
  const samples = samplesOf(site, include)
  const locked = samples.every(forbids) ? samples.slice(0, 1) : []
  const delay = rules.getCrawlDelay(PRODUCT_TOKEN) ?? 0
  const slowed = delay > 0 && Number.isFinite(delay)
  return {
    skip: (url) => (forbids(url) ? { cause: "robots", reason: `${lineFor(url)} forbids it. ${OVERRIDE}` } : undefined),
    rateLimit: slowed ? 1 / delay : undefined,
    gaps: locked.map((sample) => `${lineFor(sample)} locks the crawl out. ${OVERRIDE}`),
    notices: slowed ? [`${file.url} asks for ${delay} s between pages, which slows the crawl. ${OVERRIDE}`] : [],
  }
}
