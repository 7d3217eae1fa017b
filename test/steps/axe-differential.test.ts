import * as Effect from "effect/Effect"
import { expect, test } from "vitest"
import { findBrowser } from "../../engine/browser/find.ts"
import { awkwardPages } from "../bench/awkward-pages.ts"
import { compareWithStock } from "../bench/differential.ts"
import { WRITTEN_PAGES } from "../bench/written-pages.ts"
import { page as pageOf, serve } from "../sites.ts"
import { workspace } from "../workspace.ts"

test(
  "on pages with awkward CSS, the findings are those of stock axe, by rule and element",
  { timeout: 300_000 },
  async () => {
    const generated = Object.fromEntries((await awkwardPages(40, 7)).map((page, index) => [`/${index}`, page]))
    const pages = { ...generated, ...WRITTEN_PAGES }
    // These two cut the link to the keeper, or bring frames, and so take the plain way.
    const site = await serve({
      ...pages,
      "/isolated": { headers: { "cross-origin-opener-policy": "same-origin" }, body: pages["/0"] },
      "/framed": pages["/1"].replace("</h1>", '</h1><iframe title="Inner" src="/2" width="600" height="300"></iframe>'),
    })
    const browser = (await Effect.runPromise(findBrowser())).path
    const settings = { browser, concurrency: 2, folder: workspace().folder }
    const comparison = await compareWithStock(
      site.origin,
      [{ pages: [...Object.keys(pages), "/isolated", "/framed"] }],
      settings,
    )
    expect(comparison.differences).toEqual([])
    expect(comparison.pages).toBeGreaterThan(35)
    expect(comparison.findings).toBeGreaterThan(400)
  },
)

test(
  "text that focus reveals is judged, though an earlier text has the same colours",
  { timeout: 120_000 },
  async () => {
    const menu = '<div class="menu"><a href="/">Menu</a><p id="revealed" class="pale">Revealed</p></div>'
    const style = "<style>.pale{color:#ccc}.menu p{margin-top:300px}.menu:not(:focus-within) p{display:none}</style>"
    const site = await serve({ "/": pageOf(`<p class="pale">Shown</p>${menu}`, style) })
    const { results } = await workspace().audit(site, ["axe", "keyboard"])
    const defects = results.defects.filter(({ rule }) => rule === "color-contrast")
    expect(defects.map(({ kind, occurrences }) => [kind, occurrences.length])).toEqual([["violation", 2]])
  },
)
