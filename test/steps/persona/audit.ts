import { onTestFinished } from "vitest"
import { serveModels } from "../../model-servers.ts"
import { workspace } from "../../workspace.ts"
import { MODELS } from "./models.ts"

/** A workspace whose providers all lead to one loopback server. A model's name chooses its script. */
export async function withModels(scripts = {}, files = {}) {
  const server = await serveModels((call) => ({ ...MODELS, ...scripts })[call.model](call))
  onTestFinished(server.stop)
  const space = workspace(files)
  const curbcut = (args, env) => space.curbcut(args, { ...server.env, ...env })

  async function audit(site, steps, { args = [], env, ...settings } = {}) {
    // Pictures are much of a journey's cost, so a test that needs them asks.
    const recipe = { version: 1, site: site.origin ?? site, evidence: { screenshots: false }, ...settings, steps }
    space.write("recipe.yaml", JSON.stringify(recipe))
    const run = await curbcut(["run", "recipe.yaml", "--out", "out", ...args], env)
    if (!space.exists("out/results.json")) throw new Error(`No results (exit ${run.code}): ${run.stderr}`)
    const results = JSON.parse(space.read("out/results.json"))
    return { ...run, results, journey: (name) => results.journeys.find((journey) => journey.name === name) }
  }

  const callsOf = (model) => server.calls.filter((call) => call.model === model)
  return { ...space, curbcut, audit, server, callsOf }
}

export const PICTURED = { evidence: { screenshots: true } }

/** A step for the persona that the script of its own name plays. */
export const persona = (name, options = {}) => ({
  persona: { name, goal: "Order the thing", model: `ollama/${name}`, success: { url: "/thanks" }, ...options },
})
