import { audit } from "../../workspace.ts"
import { page, serve } from "../../sites.ts"

export const STYLE =
  "<style>button, a, summary, input { min-height: 30px; min-width: 30px } a { display: inline-block }</style>"

/** A nameless button whose class tells where it was found. */
export const flaw = (name) => `<button class="flaw-${name}" disabled style="width:44px;height:44px"></button>`

export const button = (label, script) => `<p><button onclick="${script}">${label}</button></p>`

export const dialog = (id, body = flaw(id)) => `<dialog id="${id}" aria-label="${id}">${body}</dialog>`

export const panel = (id, body = flaw(id)) => `<div id="${id}" hidden>${body}</div>`

/** Explores a site, given as its routes or as the body of its one page. */
export async function explore(routes, options = {}, settings = {}) {
  const site = await serve(typeof routes === "string" ? { "/": page(routes, STYLE) } : routes)
  const run = await audit(site, ["crawl", { explore: options }, "axe"], settings)
  const states = run.results.views.filter(({ state }) => state !== "loaded")
  const flaws = run.occurrences().map(({ html }) => /flaw-([\w-]+)/.exec(html)?.[1])
  return {
    ...run,
    site,
    states,
    outcomes: Object.fromEntries(states.map(({ state, status, cause }) => [state, cause ?? status])),
    flaws: [...new Set<string>(flaws)].sort(),
  }
}
