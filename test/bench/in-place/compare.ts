import path from "node:path"
import { build } from "rolldown"
import { embed } from "../../../scripts/embed.ts"
import { runRecipe } from "../curbcut.ts"
import type { Comparison } from "../differential.ts"
import type { Settings } from "../scenario.ts"

/** Compares within each view that these steps lead to, so that logins and states need not be repeated for a peer. */
export async function compareInPlace(
  site: string,
  steps: ReadonlyArray<unknown>,
  settings: Settings,
): Promise<Comparison> {
  const file = path.join(settings.folder, "differential.mjs")
  const input = path.join(import.meta.dirname, "plugin.ts")
  await build({ input, platform: "node", plugins: [embed], output: { file, codeSplitting: false } })
  const limits = { concurrency: settings.concurrency, viewTimeout: "3m" }
  const recipe = { site, plugins: [file], limits, evidence: { screenshots: false }, steps: [...steps, "differential"] }
  const { results } = await runRecipe(recipe, settings)
  const views = new Map(results.views.map((view) => [view.id, view]))
  const found = results.defects.flatMap(({ rule, occurrences }) => occurrences.map((each) => ({ rule, ...each })))
  const differences = found
    .filter(({ rule }) => rule !== "both")
    .map(
      ({ rule, view, message, selector }) =>
        `${views.get(view)?.url} (${views.get(view)?.state}): ${message} on ${selector}: ${rule} found it.`,
    )
  const broken = results.views
    .filter(({ reason }) => reason?.includes('"differential"'))
    .map(({ url, reason }) => `${url}: ${reason}`)
  return {
    pages: results.coverage.audited + results.coverage.partial,
    findings: found.filter(({ rule }) => rule !== "only Curbcut").length,
    differences: [...broken, ...differences],
  }
}
