import fs from "node:fs/promises"
import os from "node:os"
import path from "node:path"
import type { Defect, Occurrence, Results } from "../../schemas/results.ts"
import { CurbcutError } from "./errors.ts"
import type { RunOptions, StepCall } from "./options.ts"
import { pathOf, run } from "./run.ts"

/** The page's markup, or an HTML file, which is served with the files beside it. */
export type Fixture = { readonly html: string } | { readonly file: string | URL }

export type PluginTest = Fixture &
  Pick<RunOptions, "env" | "signal"> & {
    /** The plugin's file. */
    readonly plugin: string | URL
    /** As a recipe lists them. One must be a check or a journey. */
    readonly steps: ReadonlyArray<StepCall>
  }

export interface Tested {
  /** One for each element and rule. */
  readonly findings: ReadonlyArray<Pick<Defect, "step" | "rule" | "kind" | "impact"> & Occurrence>
  readonly results: Results
}

async function siteOf(fixture: Fixture, folder: string): Promise<string> {
  if ("file" in fixture) return path.resolve(pathOf(fixture.file))
  const file = path.join(folder, "site", "index.html")
  await fs.mkdir(path.dirname(file))
  // The mark makes the markup UTF-8, whatever it declares.
  await fs.writeFile(file, `\uFEFF${fixture.html}`)
  return file
}

function shortfallsOf({ views, gaps, journeys }: Results): Array<string> {
  const reasons = [...views.filter(({ status }) => status !== "skipped"), ...journeys].map(({ reason }) => reason)
  return [...reasons.filter((reason) => reason !== undefined), ...gaps.map(({ message }) => message)]
}

/**
 * Runs a plugin's steps on a fixture page, in the real engine, and leaves no file behind. It rejects unless the audit
 * is complete, so that a step that throws cannot pass for one that found nothing.
 */
export async function testPlugin(test: PluginTest): Promise<Tested> {
  const folder = await fs.mkdtemp(path.join(os.tmpdir(), "curbcut-plugin-"))
  try {
    const plugins = [path.resolve(pathOf(test.plugin))]
    const recipe = { version: 1 as const, site: await siteOf(test, folder), plugins, steps: test.steps }
    const env = { ...test.env, CURBCUT_STORE: undefined }
    const { results } = await run(recipe, { cwd: folder, env, noCache: true, signal: test.signal })
    if (results.status !== "complete")
      throw new CurbcutError(["The fixture was not audited whole.", ...shortfallsOf(results)].join("\n"), results)
    const findings = results.defects.flatMap(({ step, rule, kind, impact, occurrences }) =>
      occurrences.map((occurrence) => ({ step, rule, kind, impact, ...occurrence })),
    )
    return { findings, results }
  } finally {
    await fs.rm(folder, { recursive: true, force: true })
  }
}
