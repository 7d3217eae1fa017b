import { once } from "node:events"
import { setTimeout as sleep } from "node:timers/promises"
import { expect, onTestFinished, test } from "vitest"
import { serveModels, silence } from "../../model-servers.ts"
import { page, serve } from "../../sites.ts"
import { workspace } from "../../workspace.ts"

/** A journey that reserves `calls`, asks `asks` times, and gives the first fault as its reason. */
const PLUGIN = `export default { apiVersion: 1, steps: [{
  name: "chat", kind: "journey", version: 1, description: "Asks.", options: { type: "object" },
  async run({ name, calls, asks = calls, says = "", maxTokens = 10, earlier }, { reserveModel }) {
    if (earlier) await reserveModel("ollama/tiny", earlier)
    const { model, fault } = await reserveModel("ollama/tiny", { calls })
    const ended = ({ kind, message }) => ({ outcome: "failed", reason: kind + ": " + message })
    if (fault) return ended(fault)
    const schema = { type: "object", description: says }
    for (let asked = 0; asked < asks; asked++) {
      const reply = await model.ask({ system: says, prompt: name + " " + says, schema, maxTokens })
      if (reply.fault) return ended(reply.fault)
    }
    return { outcome: "achieved", reason: model.usage().calls + " calls" }
  },
}] }`

async function setUp(script = () => ({})) {
  const [site, models] = await Promise.all([serve(() => page()), serveModels(script)])
  onTestFinished(models.stop)
  const folder = workspace({ "chat.mjs": PLUGIN })
  const env = { ...models.env, WORD: "sw0rdfish-of-the-run" }
  function write(journeys, settings) {
    const steps = journeys.map((chat) => ({ chat }))
    folder.write(
      "recipe.yaml",
      JSON.stringify({ version: 1, site: site.origin, plugins: ["./chat.mjs"], ...settings, steps }),
    )
  }
  const start = (args = ["run", "recipe.yaml", "--out", "out"]) => folder.start(args, env)
  async function finish({ done }) {
    const { stderr } = await done
    if (!folder.exists("out/results.json")) throw new Error(stderr)
    const results = JSON.parse(folder.read("out/results.json"))
    return { results, reasons: Object.fromEntries(results.journeys.map(({ name, reason }) => [name, reason])) }
  }
  const askers = () => models.calls.map(({ prompt }) => prompt.split(" ")[0])
  return { calls: models.calls, askers, write, start, finish }
}

test("a journey is held to its allowance, and starts only if the run can afford all of it", async () => {
  const { calls, askers, write, start, finish } = await setUp()
  write(
    [
      { name: "thrifty", calls: 3, asks: 1, says: "${WORD}" },
      { name: "greedy", calls: 1, asks: 2 },
      { name: "twice", earlier: { calls: 3, tokens: 1 }, calls: 1 },
      { name: "capped", calls: 9 },
      { name: "wordy", calls: 1, maxTokens: 5000 },
      { name: "verbose", calls: 1, maxTokens: 2500 },
      { name: "late", calls: 3 },
      { name: "small", calls: 2 },
    ],
    { models: { perJourney: { calls: 3, tokens: 4000 }, perRun: { calls: 7, tokens: 2000 } } },
  )
  const { results, reasons } = await finish(start())
  expect(reasons).toEqual({
    thrifty: "1 calls",
    greedy: expect.stringMatching(/^cap: The allowance of 1 model call /),
    twice: expect.stringMatching(/^cap: .*models\.perJourney/),
    capped: expect.stringMatching(/^cap: The allowance of 3 model calls/),
    wordy: expect.stringMatching(/^cap: The allowance of 4000 tokens/),
    verbose: expect.stringMatching(/^cap: .*models\.perRun\.tokens/),
    late: expect.stringMatching(/^cap: .* leaves 2, .*models\.perRun\.calls/),
    small: "2 calls",
  })
  expect(askers()).toEqual(["thrifty", "greedy", "capped", "capped", "capped", "small", "small"])
  const inputTokens = calls.reduce((sum, { tokens }) => sum + tokens, 0)
  expect(results.models).toEqual([{ step: "chat", model: "ollama/tiny", calls: 7, inputTokens, outputTokens: 7 }])
  expect(calls[0].prompt).toBe("thrifty ${WORD}")
  expect(JSON.stringify(calls)).not.toContain("sw0rdfish")
}, 120_000)

test("a killed run keeps its count and gets its reservation back, and the day's cap holds for the next run", async () => {
  const { calls, askers, write, start, finish } = await setUp(({ index }) => (index === 2 ? silence() : {}))
  const journeys = [
    { name: "first", calls: 2 },
    { name: "second", calls: 3 },
  ]
  write(journeys, { models: { perRun: { calls: 6 }, perDay: { calls: 10 } } })
  const { child } = start()
  await expect.poll(() => calls.length, { timeout: 100_000 }).toBe(3)
  child.kill("SIGKILL")
  await once(child, "close")

  const resumed = await finish(start(["resume"]))
  expect(resumed.reasons).toEqual({ first: "2 calls", second: "3 calls" })
  expect(resumed.results.models).toMatchObject([{ calls: 6 }])

  const next = await finish(start())
  expect(next.reasons).toEqual({ first: "2 calls", second: expect.stringMatching(/today \(UTC\) leaves 2/) })
  expect(askers().slice(6)).toEqual(["first", "first"])
}, 180_000)

test("the wait for a model does not count against the step's deadline", async () => {
  const { write, start, finish } = await setUp(() => sleep(4000, {}))
  write([{ name: "patient", calls: 1 }], { limits: { stepTimeout: "3s" } })
  expect((await finish(start())).reasons).toEqual({ patient: "1 calls" })
}, 120_000)
