import { runCurbcut, sightingsOf } from "./curbcut.ts"
import { differences } from "./parity.ts"
import { runPeer } from "./peer.ts"
import type { Settings } from "./scenario.ts"

export interface Comparison {
  readonly pages: number
  /** How many violations and review items stock axe has. */
  readonly findings: number
  readonly differences: ReadonlyArray<string>
}

/** Holds Curbcut's findings to stock axe's, on the pages that Curbcut audits whole by these steps. */
export async function compareWithStock(
  site: string,
  steps: ReadonlyArray<unknown>,
  settings: Settings,
): Promise<Comparison> {
  const { results } = await runCurbcut(site, steps, settings)
  const urls = new Set(results.views.filter(({ status }) => status === "audited").map(({ url }) => url))
  const theirs = await runPeer([...urls], settings)
  const ours = sightingsOf(results).filter(({ url }) => urls.has(url))
  const different = await differences(ours, theirs.sightings, settings.browser)
  return { pages: urls.size, findings: theirs.sightings.length, differences: [...theirs.shortfalls, ...different] }
}
