import type { OptionsOf } from "../../schemas/options.ts"
import type { SourceStep } from "../../schemas/step.ts"

const DEFAULT_MAX_PAGES = 2000
const DEFAULT_MAX_PER_KIND = 100

const patterns = { type: "array", items: { type: "string", minLength: 1 } } as const

const options = {
  type: "object",
  properties: {
    include: {
      ...patterns,
      minItems: 1,
      description: "Follow only links that match one of these page patterns. The start page is always audited.",
    },
    exclude: { ...patterns, description: "Follow no link that matches one of these page patterns." },
    depth: {
      type: "integer",
      minimum: 0,
      description: "The most links between a listed page and one that is audited. Without it, any number.",
    },
    maxPages: {
      type: "integer",
      minimum: 1,
      description: `The most pages to audit, counting the start page. Without it, ${DEFAULT_MAX_PAGES}.`,
    },
    maxPerKind: {
      type: "integer",
      minimum: 1,
      description:
        "The most pages whose addresses differ only in ids, dates or query values. " +
        `Without it, ${DEFAULT_MAX_PER_KIND}, or any number where \`maxPages\` is given.`,
    },
    robots: {
      type: "string",
      enum: ["obey", "ignore"],
      default: "obey",
      description: "Whether robots.txt and its Crawl-delay hold. `ignore` is for the site's owner.",
    },
    rateLimit: {
      type: "number",
      exclusiveMinimum: 0,
      description: "The most pages a second to ask of the site: 0.5 is one in two seconds. Without it, any number.",
    },
  },
  additionalProperties: false,
} as const

type Options = OptionsOf<typeof options>

function capsOf({ maxPages, maxPerKind }: Options): { maxPages: number; maxPerKind: number | undefined } {
  if (maxPages !== undefined) return { maxPages, maxPerKind }
  return { maxPages: DEFAULT_MAX_PAGES, maxPerKind: maxPerKind ?? DEFAULT_MAX_PER_KIND }
}

function describe(given: Options): string {
  const { include, exclude, depth, robots, rateLimit } = given
  const { maxPages, maxPerKind } = capsOf(given)
  const terms = [
    `up to ${maxPages} ${maxPages === 1 ? "page" : "pages"}`,
    maxPerKind !== undefined && `${maxPerKind} of a kind`,
    depth !== undefined && `to depth ${depth}`,
    include && `only ${include.join(" or ")}`,
    exclude?.length && `not ${exclude.join(" or ")}`,
    rateLimit !== undefined && `at most ${rateLimit} a second`,
    robots === "obey" ? "obeying robots.txt" : "ignoring robots.txt",
  ]
  return `Follow links from the start page: ${terms.filter(Boolean).join(", ")}.`
}

const crawl: SourceStep<Options> = {
  name: "crawl",
  kind: "source",
  version: 1,
  description: "Audits the start page and the pages that links lead to, new kinds of page first.",
  example: "- crawl: { maxPages: 200, exclude: [/admin/**] }",
  options,
  describe,
  async run(given, context) {
    const { pageFilter } = await import("../../schemas/page-pattern.ts")
    const { readRobots } = await import("./robots.ts")
    const { maxPages, maxPerKind } = capsOf(given)
    const filter = pageFilter("crawl", given, context.site)
    const robots = given.robots === "obey" ? await readRobots(context, given.include) : undefined
    const rateLimits = [given.rateLimit, robots?.rateLimit].filter((limit) => limit !== undefined)
    return {
      pages: [{ url: context.site.href }],
      follow: { depth: given.depth, maxPerKind, skip: ({ url }) => filter(url) ?? robots?.skip(url) },
      include: given.include,
      maxPages,
      rateLimit: rateLimits.length > 0 ? Math.min(...rateLimits) : undefined,
      gaps: robots?.gaps,
      notices: robots?.notices,
    }
  },
}

export default crawl
