import { page, serve } from "../sites.ts"
import { workspace } from "../workspace.ts"

/** An element that is missing is given up on after this long. */
export const IMPATIENT = { limits: { settleTimeout: "1500ms" } }

/** Defines `say`, by which a page tells a test what has happened to it: the title is kept with each view. */
const SAY = "<script>function say(text) { document.title = text }</script>"

/**
 * Serves `body` as the start page, and audits it in one state for each entry of `lists`, which maps a name to actions.
 * Gives the views by the names of their states.
 */
export async function statesOf(body, lists, { routes = {}, before = [], settings = IMPATIENT } = {}) {
  const site = await serve({ "/": page(body, SAY), ...routes })
  const states = Object.entries(lists).map(([name, actions]) => ({ state: { name, do: [actions].flat() } }))
  const { results } = await workspace().audit(
    site,
    [...before, ...states, { axe: { rules: ["button-name"] } }],
    settings,
  )
  return { ...Object.fromEntries(results.views.map((view) => [view.state, view])), site, results }
}

/** What the page said, or else why the state failed. */
export const said = (view) => view.title ?? view.reason
