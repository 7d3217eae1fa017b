import fs from "node:fs"
import { pathToFileURL } from "node:url"
import { expect, test } from "vitest"
import { isSupportedNode, OLDEST_NODE } from "../../../entry/node-version.js"
import manifest from "../../../package.json" with { type: "json" }
import { workspace } from "../../workspace.ts"

const COMMANDS = ["run", "resume", "scan", "init", "validate", "plan", "doctor", "demo"]

test.each([[["--help"]], [[]]])("curbcut %j lists every command", async (words) => {
  const { code, stdout } = await workspace().curbcut(words)
  expect(code).toBe(0)
  for (const command of COMMANDS) expect(stdout).toMatch(new RegExp(`^  ${command} `, "m"))
})

test.each(COMMANDS)("%s has help with an example, and the manual covers each of its flags", async (command) => {
  const { code, stdout } = await workspace().curbcut([command, "--help"])
  expect(code).toBe(0)
  expect(stdout.split("EXAMPLES")[1]).toContain(`curbcut ${command}`)
  const manual = fs.readFileSync("docs/commands.md", "utf8")
  expect(manual).toContain(`## ${command}\n`)
  for (const flag of stdout.match(/--[a-z-]+/g)) expect(manual).toContain(flag)
})

test("--version prints the version alone", async () => {
  expect(await workspace().curbcut(["--version"])).toEqual({ code: 0, stdout: `${manifest.version}\n`, stderr: "" })
})

test.each([
  [["scna"], "scan"],
  [["run", "--uot", "x"], "--out"],
  [["run", "--out", ""], "not empty"],
  [["run", "a.yaml", "b.yaml"], "b.yaml"],
  [["scan"], "site"],
  [["scan", ".", "--max-pages", "0"], "1 or more"],
  [["scan", ".", "--max-pages", "ten"], "ten"],
  [["scan", ".", "--fail-on", "high"], "critical"],
])("curbcut %j exits 1, and standard error alone says %j", async (words, hint) => {
  const { code, stdout, stderr } = await workspace().curbcut(words)
  expect({ code, stdout }).toEqual({ code: 1, stdout: "" })
  expect(stderr).toContain(hint)
  expect(stderr).toContain("--help")
})

test("a Node that is too old is told which one is needed", async () => {
  const { at, curbcut } = workspace({
    "old.mjs": 'Object.defineProperty(process.versions, "node", { value: "20.11.1" })',
  })
  const { code, stdout, stderr } = await curbcut(["--help"], {
    NODE_OPTIONS: `--import ${pathToFileURL(at("old.mjs")).href}`,
  })
  expect({ code, stdout }).toEqual({ code: 1, stdout: "" })
  expect(stderr).toContain("needs Node.js 22.19 or later, and this is 20.11.1")
})

test("the oldest Node is the one that package.json gives, compared by number", () => {
  expect(manifest.engines.node).toBe(`>=${OLDEST_NODE}`)
  expect(["20.20.2", "22.2.0", "22.18.9", "22.19.0", "22.100.0", "24.0.0"].filter(isSupportedNode)).toEqual([
    "22.19.0",
    "22.100.0",
    "24.0.0",
  ])
})
