import { once } from "node:events"
import fs from "node:fs/promises"
import http from "node:http"
import type { AddressInfo } from "node:net"
import path from "node:path"
import { EXIT } from "../../../schemas/exit-code.ts"
import { serveModels } from "../../model-servers.ts"
import { click } from "../../steps/persona/models.ts"
import { BIN } from "../curbcut.ts"
import { printFigure, printLine } from "../figures.ts"
import type { Scenario, Settings } from "../scenario.ts"
import { timeNode } from "../timed-node.ts"

/** By how much the last steps' prompts may exceed those of the steps after the history has filled. */
const LEVEL = 1.02

interface Call {
  /** In milliseconds. */
  readonly time: number
  readonly tokens: number
}

/** The pages are alike, so that only the length of the journey could make a step dearer. Each overfills a snapshot. */
function pageAt(number: number): string {
  const rows = Array.from(
    { length: 150 },
    (_, row) => `<li><a href="#${row}">Item ${row}</a>, in stock and ready to send`,
  )
  const body = `<h1>Page ${number}</h1><a href="/${number + 1}">Next</a><ul>${rows.join("")}</ul>`
  return `<!doctype html><html lang="en"><title>Page ${number}</title><main>${body}</main></html>`
}

/** The scripted model answers at once, so the time from one call to the next is the engine's own. */
async function walk(
  site: string,
  steps: number,
  checks: ReadonlyArray<string>,
  settings: Settings,
): Promise<Array<Call>> {
  const models = await serveModels(click('link "Next"'))
  const cwd = await fs.mkdtemp(path.join(settings.folder, "persona-"))
  const persona = { name: "walker", goal: "Read on to the end", model: "ollama/walker", maxSteps: steps + 1 }
  const recipe = { version: 1, site, steps: [...checks, { persona }] }
  await fs.writeFile(path.join(cwd, "recipe.yaml"), JSON.stringify(recipe))
  const env = { ...models.env, CURBCUT_BROWSER: settings.browser }
  const exits = [EXIT.passed, EXIT.gateFailed]
  await timeNode([BIN, "run", "recipe.yaml"], { cwd, env, exits }).finally(models.stop)
  return models.calls
}

const mean = (numbers: ReadonlyArray<number>): number => numbers.reduce((sum, each) => sum + each, 0) / numbers.length

async function measure(site: string, settings: Settings): Promise<Array<string>> {
  const steps = Math.max(5, settings.pages ?? 50)
  const span = Math.floor(steps / 5)
  const starts = [span, steps - span]
  const nameOf = (start: number): string => `steps ${start + 1} to ${start + span}`
  const faults: Array<string> = []
  let tokens: Array<number> = []

  for (const checks of [[], ["axe"]]) {
    const rounds: Array<Array<Call>> = []
    for (let round = 0; round < settings.rounds; round++) rounds.push(await walk(site, steps, checks, settings))
    if (rounds.some(({ length }) => length !== steps + 1)) return [`The persona did not take its ${steps} steps.`]
    for (const start of starts) {
      const each = rounds.map((calls) => (calls[start + span]!.time - calls[start]!.time) / span)
      printFigure(`${checks.length > 0 ? "With axe" : "No checks"}, ${nameOf(start)}`, each, "ms a step", 0)
    }
    tokens = starts.map((start) => mean(rounds[0]!.slice(start, start + span).map((call) => call.tokens)))
  }

  for (const [index, start] of starts.entries())
    printLine(`Prompt, ${nameOf(start)}`, `${Math.round(tokens[index]!)} tokens a step, at four characters each`)
  if (steps >= 50 && tokens[1]! > tokens[0]! * LEVEL) faults.push("The prompt grows with the journey.")
  return faults
}

export const persona: Scenario = {
  name: "persona",
  description: "The engine's own time for a persona's step, and the size of its prompt, early and late in 50 steps.",
  async run(settings) {
    const server = http.createServer(({ url = "" }, response) => {
      response.writeHead(200, { "content-type": "text/html; charset=utf-8" }).end(pageAt(Number(url.slice(1)) || 0))
    })
    await once(server.listen(0, "127.0.0.1"), "listening")
    const site = `http://127.0.0.1:${(server.address() as AddressInfo).port}/100`
    return measure(site, settings).finally(() => server.close().closeAllConnections())
  },
}
