import { spawn } from "node:child_process"
import { once } from "node:events"
import fs from "node:fs"
import path from "node:path"
import { parse } from "yaml"

export const ROOT = path.resolve(import.meta.dirname, "../..")
export const action = parse(fs.readFileSync(path.join(ROOT, "action.yml"), "utf8"))

/** Enough of GitHub's expressions for action.yml: paths, texts, `==`, `!=` and `&&`. */
function evaluate(expression, context) {
  const valueOf = (term) =>
    term.startsWith("'") ? term.slice(1, -1) : (term.split(".").reduce((data, key) => data?.[key], context) ?? "")
  const values = expression.split("&&").map((clause) => {
    const [left, operator, right] = clause.trim().split(" ")
    return operator ? (valueOf(left) === valueOf(right)) === (operator === "==") : valueOf(left)
  })
  return values.reduce((all, value) => all && value)
}

/**
 * A stand-in for GitHub's runner, which cannot run here. It runs the scripts of action.yml in Bash, and records the
 * steps that use other actions.
 */
export async function runAction(space, given = {}, env = {}, { from = ROOT, only = () => true, steps = {} } = {}) {
  const context = { github: { token: "token-of-the-job" }, inputs: {}, steps }
  const fill = (text) => String(text).replace(/\$\{\{(.*?)\}\}/g, (_, expression) => evaluate(expression, context))
  const fillAll = (map = {}) => Object.fromEntries(Object.entries(map).map(([key, value]) => [key, fill(value)]))
  for (const [name, input] of Object.entries(action.inputs)) context.inputs[name] = given[name] ?? fill(input.default)
  space.write("temp/summary", "")
  const used = []
  let log = ""
  let code = 0

  for (const step of action.runs.steps.filter(only)) {
    if (code !== 0 || (step.if && !evaluate(step.if, context))) continue
    if (step.uses) {
      used.push({ uses: step.uses.replace(/@.*/, ""), ...fillAll(step.with) })
      if (step.id === "artifact") steps.artifact = { outputs: { "artifact-url": "https://github.test/artifact" } }
      continue
    }
    space.write("temp/output", "")
    const child = spawn("bash", ["--noprofile", "--norc", "-eo", "pipefail", "-c", fill(step.run)], {
      cwd: space.at(fill(step["working-directory"] ?? ".")),
      env: {
        ...process.env,
        GITHUB_ACTION_PATH: from,
        GITHUB_WORKSPACE: space.folder,
        GITHUB_OUTPUT: space.at("temp/output"),
        GITHUB_STEP_SUMMARY: space.at("temp/summary"),
        GITHUB_EVENT_PATH: space.at("event.json"),
        GITHUB_SERVER_URL: "https://github.test",
        GITHUB_REPOSITORY: "team/shop",
        GITHUB_RUN_ID: "7",
        RUNNER_TEMP: space.at("temp"),
        ...env,
        ...fillAll(step.env),
      },
    })
    for (const stream of [child.stdout, child.stderr]) stream.setEncoding("utf8").on("data", (text) => (log += text))
    const [status] = await once(child, "close")
    const outputs = [...space.read("temp/output").matchAll(/^(.+)<<(.+)\n([^]*?)\n\2$/gm)]
    if (step.id) steps[step.id] = { outputs: Object.fromEntries(outputs.map(([, name, , value]) => [name, value])) }
    if (!step["continue-on-error"]) code = status
  }
  const obeyed = log.replace(/^::stop-commands::(.+)\n[^]*?^::\1::$/gm, "")
  const commands = obeyed.split("\n").filter((line) => /^\s*::|##\[/.test(line))
  return { code, log, commands, used, steps, summary: space.read("temp/summary") }
}
