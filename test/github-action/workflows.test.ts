import { spawnSync } from "node:child_process"
import fs from "node:fs"
import path from "node:path"
import { expect, test } from "vitest"
import { parse, stringify } from "yaml"
import { findActionlint } from "../../scripts/find-actionlint.ts"
import { workspace } from "../workspace.ts"
import { action, ROOT } from "./runner.ts"

const EXAMPLES = path.join(ROOT, "recipes/ci")
const example = (name) => fs.readFileSync(path.join(EXAMPLES, name), "utf8")

/** actionlint reads only the head of an action's file, so its steps are also given to it as a workflow's. */
function asWorkflow({ inputs, runs }) {
  const declared = Object.fromEntries(Object.keys(inputs).map((name) => [name, { type: "string" }]))
  return stringify({
    on: { workflow_call: { inputs: declared } },
    jobs: { a: { "runs-on": "ubuntu-latest", steps: runs.steps } },
  })
}

test("actionlint accepts the action and the example workflows", () => {
  const actionlint =
    findActionlint() ?? expect.fail('actionlint is not installed. "npm test" installs it with micromamba.')
  const space = workspace({
    ".git/HEAD": "",
    "action.yml": stringify(action),
    ".github/workflows/action.yml": asWorkflow(action),
  })
  for (const name of fs.readdirSync(path.join(EXAMPLES, "github")))
    space.write(`.github/workflows/${name}`, example(`github/${name}`).replace("OWNER/curbcut@REF", "./"))
  const lint = () => spawnSync(actionlint, { cwd: space.folder, encoding: "utf8" })
  expect(lint()).toMatchObject({ status: 0, stdout: "", stderr: "" })

  space.write(".github/workflows/preview.yml", space.read(".github/workflows/preview.yml").replace("site:", "sight:"))
  expect(lint().stdout).toContain('input "sight" is not defined')
})

test("no script of the action holds an expression", () => {
  expect(action.runs.steps.filter(({ run }) => run?.includes("${{"))).toEqual([])
})

test("the GitLab jobs cache nothing that shows a signed-in view", () => {
  const caches = Object.values(parse(example("gitlab/gitlab-ci.yml"))).flatMap(({ cache = [] }) => cache)
  expect(new Set(caches.flatMap(({ paths }) => paths))).toEqual(
    new Set([".curbcut-browser", ".curbcut/cache", ".curbcut/memory"]),
  )
})

test("the example recipe is valid", async () => {
  const { code, stdout } = await workspace({ "curbcut.yaml": example("curbcut.yaml") }).curbcut(["plan"])
  expect(code).toBe(0)
  expect(stdout).toMatch(/serve +npm start\nschedule +30 2 \* \* \* in Europe\/London[^]*notify +Send nothing/)
})
