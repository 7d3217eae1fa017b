import * as Effect from "effect/Effect"
import * as fc from "fast-check"
import { expect, onTestFinished, test, vi } from "vitest"
import { loadRecipe } from "../../../engine/recipe/load.ts"
import { dataOf, valueOf } from "../../../engine/recipe/value.ts"
import { variablesFrom } from "../../../engine/recipe/variables.ts"
import { Secrets } from "../../../engine/secrets/secrets.ts"
import { VERSION } from "../../../engine/version.ts"
import { accept } from "../../../engine/worker/accept.ts"
import { literalSecretsIn } from "../../../engine/worker/literals.ts"
import { pack, unpack } from "../../../engine/worker/packing.ts"
import { builtIns } from "../../../entry/built-ins.ts"
import { workspace } from "../../workspace.ts"

const PERMITS = {
  builtIns,
  plugins: [],
  digests: [],
  env: {},
  folder: "/worker",
  files: [],
  models: [],
  liveReader: false,
}
const versionOf = (name) => builtIns.steps.find((step) => step.name === name)?.version ?? 1
const step = (name, options = {}) => ({ name, version: versionOf(name), options, places: {} })

const orderOf = ({ settings = {}, steps = [], ...rest } = {}) => ({
  curbcut: VERSION,
  settings: {
    name: "shop",
    site: "http://127.0.0.1/",
    standard: "wcag22aa",
    allow: [],
    limits: {},
    models: {},
    evidence: {},
    network: {},
    ...settings,
  },
  steps: [...steps, step("axe")],
  plugins: [],
  variables: [],
  publicValues: {},
  selectors: [],
  followers: [],
  plan: { users: [], devices: [], states: [], gaps: 0 },
  ...rest,
})
const accepting = (order, permits = {}) => accept(orderOf(order), { ...PERMITS, ...permits })

test.for([
  ["a variable that it does not list", { steps: [step("pages", ["/${HOME}"])] }, /HOME is not set/],
  ["a variable that the worker has not named", { variables: ["HOME"] }, /--env HOME/],
  ["a saved login", { steps: [step("auth", { session: "login.json" })] }, /--file login\.json/],
  ["a Chrome profile", { steps: [step("auth", { chromeProfile: "~/chrome" })] }, /--file ~\/chrome/],
  ["a certificate", { settings: { network: { clientCertificate: { pfx: "own.pfx" } } } }, /--file own\.pfx/],
  ["a folder as its site", { settings: { site: "/srv/site" } }, /another build/],
  ["a plugin", { plugins: [{ name: "./brand.mjs", digest: "0" }] }, /--plugin \.\/brand\.mjs/],
  ["a screen reader", { steps: [step("live-reader")] }, /--live-reader/],
  ["another version of a step", { steps: [{ ...step("crawl"), version: 99 }] }, /version 99 in the run/],
])("an order with %s is refused", async ([, order, reason]) => {
  expect((await Effect.runPromise(Effect.flip(accepting(order)))).message).toMatch(reason)
})

test("an order cannot bring a command, a plugin, a base recipe or a template, nor make a secret public", async () => {
  const settings = { serve: "touch started", plugins: ["./brand.mjs"], extends: "base.yaml", public: ["TOKEN"] }
  const auth = step("auth", { session: "login.json", headers: { token: "${TOKEN}" } })
  const permits = { env: { TOKEN: "own-token" }, files: ["/worker/login.json"] }
  const { recipe } = await Effect.runPromise(accepting({ settings, steps: [auth], variables: ["TOKEN"] }, permits))
  expect(recipe).toMatchObject({ serve: undefined, plugins: [], public: [] })
  expect(recipe.steps).toMatchObject([{ options: { headers: { token: "own-token" } } }, { step: { name: "axe" } }])

  const report = step("report", { templates: [{ template: "notes.hbs", file: "notes.md" }] })
  const reading = accept({ ...orderOf(), steps: [step("axe"), report] }, PERMITS)
  expect((await Effect.runPromise(Effect.flip(reading))).message).toBe(
    'The step "report" is of a kind that only the submitter runs.',
  )
})

test("an order spends a worker's key only on a model that the worker has named", async () => {
  vi.stubEnv("OPENAI_API_KEY", "key-of-the-worker")
  onTestFinished(() => void vi.unstubAllEnvs())
  const order = { ...orderOf(), steps: [step("persona", { name: "buyer", goal: "Buy boots", model: "openai/large" })] }
  const refusal = await Effect.runPromise(Effect.flip(accept(order, { ...PERMITS, models: ["openai/small"] })))
  expect(refusal.message).toContain('Add "--model openai/large"')
  await Effect.runPromise(accept(order, { ...PERMITS, models: ["openai/large"] }))
})

test("a worker reads no persona's file, since its options come whole", async () => {
  const folder = workspace({ "own.yaml": "goal: From the file\nmaxSteps: 3\n" })
  const persona = step("persona", { name: "buyer", use: "./own.yaml", goal: "Buy boots", model: "ollama/qwen3" })
  const order = { ...orderOf(), steps: [persona] }
  const { recipe } = await Effect.runPromise(accept(order, { ...PERMITS, folder: folder.folder }))
  expect(recipe.steps[0].options).toEqual(persona.options)
})

test("any text arrives at a worker as it was, however like a variable it is", async () => {
  const text = fc.string({ unit: fc.constantFrom("$", "{", "}", "A", ":-", "${A}", "$${") })
  const { expand } = variablesFrom({ A: "expanded" }, (message) => expect.fail(message))
  const arrives = (data) => {
    expect(dataOf(expand(unpack(pack(valueOf(data), new Set())), "steps"))).toEqual(data)
  }
  await fc.assert(fc.property(fc.record({ texts: fc.array(text) }, { noNullPrototype: true }), arrives), { seed: 1 })
})

test("what a recipe writes out is taken for a secret, unless it plainly is none", async () => {
  const actions = [
    { type: { label: "Search", text: "boots" } },
    { type: { label: "Email", text: "qa@example.com" } },
    { type: { label: "Password", text: "${PASSWORD}" } },
    { type: { label: "New password", text: "hunter2" } },
    { type: { label: "Code", totp: "JBSWY3DP" } },
    { storage: { cookies: { cookie_consent: "yes", sid: "abc" }, local: { state: "a1b2c3d4e5f6a7b8c9" } } },
    { type: { selector: "#search-form input[name=p]", text: "in a nameless field" } },
    { type: { label: "Hasło", text: "in another language" } },
    { type: { selector: "form #firstName", text: "Ada" } },
    { type: { role: "searchbox", name: "Suche", text: "Stiefel" } },
    { type: { selector: "#a", text: "" } },
    { storage: { cookies: { remember: "me" }, local: { theme: "sepia" } } },
    { goto: "https://qa:letmein@shop.example/" },
  ]
  const steps = [
    {
      auth: { url: "/login?next=/home", session: "session-2030-01-01-a.json", headers: { Authorization: "Bearer x" } },
    },
    { auth: { name: "link", url: "/enter?t=f00dfeed1234abcd5678" } },
    { state: { name: "all", do: actions } },
    "axe",
    {
      persona: {
        name: "buyer",
        goal: "Buy boots",
        model: "ollama/qwen3",
        secrets: { pin: { value: "4711", into: "#pin" } },
      },
    },
  ]
  const folder = workspace({ "recipe.yaml": JSON.stringify({ version: 1, site: "https://shop.example", steps }) })
  const recipe = await Effect.runPromise(
    loadRecipe({ file: folder.at("recipe.yaml") }, builtIns, { PASSWORD: "given" }),
  )
  const knowledge = { actions: recipe.actions, secrets: new Secrets() }
  const found = recipe.steps.flatMap((planned) => literalSecretsIn(planned, planned.written, knowledge))
  expect(found.map(({ content }) => content)).toEqual([
    "Bearer x",
    "/enter?t=f00dfeed1234abcd5678",
    "hunter2",
    "JBSWY3DP",
    "abc",
    "a1b2c3d4e5f6a7b8c9",
    "in a nameless field",
    "in another language",
    "me",
    "https://qa:letmein@shop.example/",
    "4711",
  ])
})
