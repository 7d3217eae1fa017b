import type { OptionsOf } from "../../schemas/options.ts"
import type { SourceStep } from "../../schemas/step.ts"

const texts = { type: "array", items: { type: "string", minLength: 1 } } as const

const options = {
  type: "object",
  properties: {
    urls: {
      ...texts,
      minItems: 1,
      description: "The sitemaps or sitemap indexes. Without it, those that robots.txt names, or else /sitemap.xml.",
    },
    include: { ...texts, minItems: 1, description: "Audit only entries that match one of these page patterns." },
    exclude: { ...texts, description: "Audit no entry that matches one of these page patterns." },
    maxPages: {
      type: "integer",
      minimum: 1,
      description: "The most pages to audit, new kinds of page first. Without it, all of them.",
    },
  },
  additionalProperties: false,
} as const

type Options = OptionsOf<typeof options>

function describe({ urls, include, exclude, maxPages }: Options): string {
  const terms = [
    `Audit the pages listed in ${urls?.join(" and ") ?? "the sitemaps that robots.txt names, or else in /sitemap.xml"}`,
    include && `only ${include.join(" or ")}`,
    exclude?.length && `not ${exclude.join(" or ")}`,
    maxPages !== undefined && `at most ${maxPages}`,
  ]
  return `${terms.filter(Boolean).join(", ")}.`
}

const sitemap: SourceStep<Options> = {
  name: "sitemap",
  kind: "source",
  version: 1,
  description: "Audits the pages that sitemaps list. One that cannot be read, or is empty, makes the run incomplete.",
  example: "- sitemap: /sitemap.xml",
  options,
  shorthand: "urls",
  describe,
  async run(given, context) {
    const { pageFilter } = await import("../../schemas/page-pattern.ts")
    const { listPages } = await import("./listing.ts")
    const filter = pageFilter("sitemap", given, context.site)
    const { pages, gaps, notices } = await listPages(given.urls, context)
    return {
      pages: Array.from(pages, ([url, foundOn]) => ({ url, foundOn, skip: filter(new URL(url)) })),
      // With no entries, the gap is the sitemap's own.
      include: pages.size > 0 ? given.include : undefined,
      excludes: (url) => filter(url) !== undefined,
      maxPages: given.maxPages,
      gaps,
      notices,
    }
  },
}

export default sitemap
