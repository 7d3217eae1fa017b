import { execFile } from "node:child_process"
import fs from "node:fs"
import os from "node:os"
import path from "node:path"
import { pathToFileURL } from "node:url"
import { afterAll, beforeAll, describe, expect, test } from "vitest"
import manifest from "../../package.json" with { type: "json" }
import expected from "../../recipes/demo/expected.json" with { type: "json" }
import { NAMELESS, page } from "../sites.ts"

// These install the last commit, not the working tree, from whichever registry npm is set up for. Nothing is installed
// or built in the checkout.

const ROOT = path.resolve(import.meta.dirname, "../..")
const MINUTES = 60_000
const NPM_FLAGS = ["--no-audit", "--no-fund", "--prefer-offline"]

const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "curbcut-install-")))
const clone = path.join(scratch, "clone")
afterAll(() => fs.rmSync(scratch, { recursive: true, force: true, maxRetries: 3 }), 2 * MINUTES)

/** Without the checkout's programs, which `npm test` puts on the PATH. */
const PATH = process.env.PATH.split(path.delimiter).filter((folder) => !folder.includes("node_modules"))
const env = { ...process.env, PATH: [path.dirname(process.execPath), ...PATH].join(path.delimiter) }

const attempt = (cwd, command, ...words) =>
  new Promise((resolve) => {
    execFile(command, words, { cwd, env, maxBuffer: 2 ** 26 }, (error, stdout, stderr) =>
      resolve({ code: error ? error.code : 0, stdout, stderr }),
    )
  })

async function succeed(...call) {
  const { code, stdout, stderr } = await attempt(...call)
  expect(code, `${call.slice(1).join(" ")}\n${stdout}${stderr}`).toBe(0)
  return stdout
}

const pinned = (name) => `${name}@${manifest.devDependencies[name]}`

beforeAll(() => succeed(scratch, "git", "clone", "--quiet", ROOT, clone))

const SOURCES = {
  async "npm pack"() {
    await succeed(clone, "npm", "pack", "--pack-destination", scratch, ...NPM_FLAGS)
    return path.join(scratch, `${manifest.name}-${manifest.version}.tgz`)
  },
  "a git URL": () => `git+${pathToFileURL(clone).href}`,
}

describe.each(Object.keys(SOURCES))("installed from %s", (source) => {
  const project = path.join(scratch, source)
  const installed = path.join(project, "node_modules/curbcut")
  const read = (...parts) => fs.readFileSync(path.resolve(project, ...parts), "utf8")
  const curbcut = (cwd, ...words) => attempt(cwd, "npx", "--no-install", "curbcut", ...words)
  const violated = (file) =>
    JSON.parse(read(file)).defects.flatMap(({ kind, rule }) => (kind === "violation" ? [rule] : []))

  beforeAll(async () => {
    fs.cpSync(path.join(import.meta.dirname, "consumer"), project, { recursive: true })
    fs.writeFileSync(path.join(project, "package.json"), JSON.stringify({ private: true, type: "module" }))
    fs.writeFileSync(path.join(project, "page.html"), page(NAMELESS))
    const tools = ["typescript", "@types/node"].map(pinned)
    await succeed(project, "npm", "install", ...NPM_FLAGS, await SOURCES[source](), ...tools)
  }, 10 * MINUTES)

  test("it holds what users need, and no source, test or fixture", () => {
    const files = fs.globSync("**", { cwd: installed })
    const top = ["CHANGELOG.md", "LICENSE", "README.md", "dist", "docs", "package.json", "recipes", "schemas", "skills"]
    expect(fs.readdirSync(installed).sort()).toEqual(top)
    expect(files.filter((file) => /(?<!\.d)\.ts$|\.map$|fixtures/.test(file))).toEqual([])
    expect(files).toContain(path.join("schemas", "recipe.v1.json"))
    expect(fs.existsSync(path.join(project, "node_modules/effect"))).toBe(false)
  })

  test("it has the licences of what it bundles, for pages too", () => {
    const licences = read(installed, "dist/THIRD-PARTY-LICENSES.txt")
    for (const name of ["effect", "yaml", "axe-core", "@guidepup/virtual-screen-reader", "eld"])
      expect(licences).toContain(`\n${name} ${manifest.devDependencies[name]} (`)
    expect(licences).toContain("Mozilla Public License")
    expect(licences).toContain(`npm pack ${pinned("axe-core")}`)
    expect(licences).not.toContain("\nvitest ")
  })

  test("it audits a page", async () => {
    const { code, stdout, stderr } = await curbcut(project, "scan", "page.html")
    expect(code, stderr).toBe(2)
    expect(stdout).toContain("button-name")
  })

  test("it runs the demo", { timeout: 5 * MINUTES }, async () => {
    expect((await curbcut(project, "demo")).code).toBe(0)
    const { code, stderr } = await curbcut(path.join(project, "curbcut-demo"), "run")
    expect(code, stderr).toBe(expected.exit)
    expect(violated("curbcut-demo/curbcut-report/results.json").sort()).toEqual(expected.rules)
  })

  test("it loads the example plugin, whose own test passes", async () => {
    fs.cpSync(path.join(installed, "recipes"), path.join(project, "recipes"), { recursive: true })
    const { stderr } = await curbcut(project, "run", "recipes/plugin/curbcut.yaml", "--out", "plugin")
    expect(violated("plugin/results.json"), stderr).toContain("heading-length")
    await succeed(project, "node", "--test", "recipes/plugin/house-style.test.mjs")
  })

  test("a strict TypeScript project compiles and runs, without Effect and then with it", async () => {
    const compile = async (file) => {
      fs.writeFileSync(path.join(project, "one.json"), JSON.stringify({ extends: "./tsconfig.json", files: [file] }))
      await succeed(project, "npx", "--no-install", "tsc", "-p", "one.json")
    }
    await compile("consumer.ts")
    const printed = await succeed(project, "node", "out/consumer.js")
    expect(JSON.parse(printed)).toEqual({ exitCode: 2, rules: ["button-name"] })

    // Not by npm, which would clone and build a git dependency again.
    fs.symlinkSync(path.join(ROOT, "node_modules/effect"), path.join(project, "node_modules/effect"), "junction")
    await compile("with-effect.ts")
    expect(await succeed(project, "node", "out/with-effect.js")).toContain("There is no such file")
  })
})
