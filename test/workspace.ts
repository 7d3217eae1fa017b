import { spawn } from "node:child_process"
import { once } from "node:events"
import fs from "node:fs"
import os from "node:os"
import path from "node:path"
import { onTestFinished } from "vitest"

/** The build under test. `npm test` makes it first. */
export const BIN = process.env.CURBCUT_BIN ?? path.resolve(import.meta.dirname, "../dist/curbcut.js")

/** A scratch folder in which the built command line runs as a user would run it, until the test ends. */
export function workspace(files = {}) {
  const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "curbcut-test-")))
  onTestFinished(() => fs.rmSync(folder, { recursive: true, force: true, maxRetries: 3 }))
  const at = (name) => path.join(folder, name)
  const read = (name) => fs.readFileSync(at(name), "utf8")
  const exists = (name) => fs.existsSync(at(name))
  const write = (name, content) => {
    fs.mkdirSync(path.dirname(at(name)), { recursive: true })
    fs.writeFileSync(at(name), content)
  }
  for (const [name, content] of Object.entries(files)) write(name, content)

  function start(args, env = {}) {
    const child = spawn(process.execPath, [BIN, ...args], { cwd: folder, env: { ...process.env, ...env } })
    onTestFinished(() => void child.kill("SIGKILL"))
    const output = { stdout: "", stderr: "" }
    for (const name of ["stdout", "stderr"])
      child[name].setEncoding("utf8").on("data", (text) => (output[name] += text))
    return { child, done: once(child, "close").then(([code]) => ({ code, ...output })) }
  }
  const curbcut = (args, env) => start(args, env).done

  /** Runs a recipe made of `site`, `steps` and further top-level `settings`, and reads its results. */
  async function audit(site, steps = ["axe"], settings = {}) {
    write("recipe.yaml", JSON.stringify({ version: 1, name: "test", site: site.origin ?? site, ...settings, steps }))
    const run = await curbcut(["run", "recipe.yaml", "--out", "out"])
    if (!exists("out/results.json")) throw new Error(`No results (exit ${run.code}): ${run.stderr}`)
    return { ...run, ...summarize(JSON.parse(read("out/results.json"))) }
  }

  return { folder, at, read, exists, write, start, curbcut, audit }
}

/** Short ways to ask about results. */
export function summarize(results) {
  const pathOf = (view) => view.url.slice(new URL(view.url).origin.length)
  return {
    results,
    view: (address = "/") => results.views.find((view) => pathOf(view) === address),
    paths: (status = "audited") =>
      results.views
        .filter((view) => view.status === status)
        .map(pathOf)
        .sort(),
    occurrences: (rule = "button-name") =>
      results.defects
        .filter((defect) => defect.rule === rule && defect.kind === "violation")
        .flatMap((defect) => defect.occurrences),
  }
}

export const audit = (site, steps, settings) => workspace().audit(site, steps, settings)
