import { createHash, randomUUID } from "node:crypto"
import fs from "node:fs"
import { createRequire } from "node:module"
import path from "node:path"
import { annotate, input, isOn, runNode, setOutputs, variable } from "./runner.ts"

const OWN_FOLDER = path.dirname(import.meta.dirname)
const SWITCHES = ["comment", "annotations", "sarif", "artifact", "cache"]

interface Manifest {
  readonly version: string
  readonly bin: { readonly curbcut: string }
}

const readManifest = (file: string): Manifest => JSON.parse(fs.readFileSync(file, "utf8")) as Manifest

/** The project's own, so that CI and a developer's machine run one version. */
function installedIn(folder: string): string | undefined {
  const manifest = path.join(folder, "node_modules/curbcut/package.json")
  if (fs.existsSync(manifest)) return manifest
  return path.dirname(folder) === folder ? undefined : installedIn(path.dirname(folder))
}

async function buildOwn(): Promise<string> {
  console.log("The project has no Curbcut installed, so the action builds its own.")
  const code = await runNode(["scripts/launch.js", "--", "node", "scripts/build.ts"], { cwd: OWN_FOLDER })
  if (code !== 0)
    throw new Error("Curbcut could not be built: see the log. Or install it in the project before this step.")
  return path.join(OWN_FOLDER, "package.json")
}

const playwrightOf = (bin: string): string => createRequire(fs.realpathSync(bin)).resolve("playwright/package.json")

/** Fit for an artifact, a cache key and an HTML comment. Where that changes it, a hash keeps two names apart. */
function slugOf(name: string): string {
  const slug = name.replace(/[^\w.]+/g, "-").slice(0, 80)
  return slug === name ? slug : `${slug}-${createHash("sha256").update(name).digest("hex").slice(0, 6)}`
}

export async function prepare(): Promise<void> {
  for (const name of SWITCHES) isOn(name)
  const manifest = installedIn(process.cwd()) ?? (await buildOwn())
  const bin = path.join(path.dirname(manifest), readManifest(manifest).bin.curbcut)
  const recipe = path.relative(variable("GITHUB_WORKSPACE"), path.resolve(input("recipe")))
  const name = slugOf(input("name") || recipe)
  const machine = `${process.platform}-${process.arch}`
  const prefix = `curbcut-results-${machine}-${name}--`
  const browserKey = `curbcut-browser-${machine}-${readManifest(playwrightOf(bin)).version}`
  setOutputs({
    bin,
    name,
    // A new folder, so that no earlier report can pass for this run's.
    report: fs.mkdtempSync(path.join(variable("RUNNER_TEMP"), "curbcut-report-")),
    browser: path.join(variable("RUNNER_TEMP"), "curbcut-browser"),
    "browser-key": variable("CURBCUT_BROWSER") ? "" : browserKey,
    results: path.resolve(".curbcut/cache"),
    "results-prefix": prefix,
    // A cache is never replaced, so each job saves a new one.
    "results-key": prefix + randomUUID(),
  })
}

/** Playwright's own build is the same in every job, while the runner's Chrome changes from week to week. */
export async function installBrowser(): Promise<void> {
  const installer = path.join(path.dirname(playwrightOf(input("bin"))), "cli.js")
  const installed = (await runNode([installer, "install", "--only-shell", "chromium"])) === 0
  if (!installed)
    annotate("warning", "Chromium could not be downloaded, so the runner's own browser is used.", { title: "Curbcut" })
  setOutputs({ installed })
}
