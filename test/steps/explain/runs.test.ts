import { micromark } from "micromark"
import { expect, onTestFinished, test } from "vitest"
import { club, memberPage, signIn } from "../../club.ts"
import { httpError, rawText, refusal, serveModels } from "../../model-servers.ts"
import { NAMELESS, page, serve } from "../../sites.ts"
import { workspace } from "../../workspace.ts"
import { ACCOUNT, NAMING } from "./answers.ts"

const button = (name, more = "") => NAMELESS.replace("nameless", name).replace("<button", `<button ${more}`)

async function setUp(script) {
  const models = await serveModels(script)
  onTestFinished(models.stop)
  const folder = workspace()
  async function curbcut(args, env) {
    const ended = await folder.curbcut([...args, "--out", "out"], { ...models.env, ...env })
    return { ...ended, results: folder.exists("out/results.json") && JSON.parse(folder.read("out/results.json")) }
  }
  function run(site, steps, { env, ...settings } = {}) {
    folder.write(
      "recipe.yaml",
      JSON.stringify({ version: 1, site: site.origin, evidence: { screenshots: false }, ...settings, steps }),
    )
    return curbcut(["run", "recipe.yaml"], env)
  }
  return { ...models, folder, curbcut, run }
}

test("a patch is tried as the signed-in user and in the view's state, with no write and no journey repeated", async () => {
  const reveal = (id) => `document.getElementById('${id}').hidden = false`
  const opener = (name, script, more = "") =>
    `<button id="${name}" style="height:44px" onclick="${script}" ${more}>${name}</button>`
  const site = await club({
    routes: {
      "/desk": ({ user }) =>
        user
          ? memberPage(
              `<div><p>Key: s3cret-of-the-desk</p><input type="hidden" value="form-ticket">${button("plain")}</div>` +
                opener("menu", reveal("a")) +
                opener("save", `fetch('/save', { method: 'POST' }).then(() => ${reveal("b")})`) +
                `<div id="a" hidden>${button("in-menu")}</div><div id="b" hidden>${button("saved")}</div>` +
                `<div id="c" hidden>${button("tip")}</div><script>if (localStorage.tip) ${reveal("c")}</script>` +
                `<details><summary style="height:44px">More</summary>${button("found")}</details>` +
                '<form method="post" action="/order"><button id="order" style="height:44px">Order</button></form>',
            )
          : { status: 303, headers: { location: "/login" } },
      "/save": { status: 204 },
      "/order": memberPage(button("thanks")),
    },
  })
  const { run, calls } = await setUp(({ schema }) => (schema.properties.patch ? NAMING : ACCOUNT))
  const { code, stderr, results } = await run(
    site,
    [
      signIn(),
      { auth: { headers: { "x-desk": "${DESK_KEY}" } } },
      { pages: ["/desk"] },
      { state: { name: "menu", do: [{ click: "#menu" }] } },
      { state: { name: "saved", do: [{ click: "#save" }, { wait: ".saved" }] } },
      { state: { name: "stored", do: [{ storage: { local: { tip: "on" } } }] } },
      "explore",
      "axe",
      {
        flow: {
          name: "buy",
          url: "/desk",
          success: { url: "/order" },
          stages: [{ name: "thanks", do: [{ click: "#order" }] }],
        },
      },
      { explain: { model: "anthropic/tiny", top: 10 } },
    ],
    { env: { DESK_KEY: "s3cret-of-the-desk" }, limits: { settleTimeout: "4s" } },
  )

  expect(code, stderr).toBe(2)
  const trials = Object.fromEntries(results.explanations.map(({ trial }) => [trial.selector, trial]))
  expect(trials).toMatchObject({
    "button.plain": { outcome: "verified" },
    "button.in-menu": { outcome: "verified" },
    "button.tip": { outcome: "verified" },
    "button.found": { outcome: "verified" },
    "button.saved": { outcome: "untried", reason: expect.stringMatching(/sends POST .*\/save/) },
    "button.thanks": { outcome: "untried", reason: expect.stringMatching(/journey/) },
  })
  const writes = site.requests.filter(({ method, path }) => method === "POST" && path !== "/login")
  expect(writes.map(({ path }) => path)).toEqual(["/save", "/order"])
  const sent = JSON.stringify(calls.map(({ body }) => body))
  expect(sent).toContain("Key: ${DESK_KEY}")
  expect(sent).not.toMatch(/s3cret|form-ticket|open-sesame|session-\d/)
}, 240_000)

test("an answer is paid for once, and again when the element or the model changes", async () => {
  let neighbour = "Find boots"
  const site = await serve(() => page(`<p>${neighbour}</p>${NAMELESS}`))
  const { curbcut, calls } = await setUp(() => NAMING)
  const scan = (model, env) => curbcut(["scan", site.origin, "--explain", model], env)

  const first = await scan("openai/tiny")
  expect(first.results.models).toEqual([
    { step: "explain", model: "openai/tiny", calls: 1, inputTokens: calls[0].tokens, outputTokens: expect.any(Number) },
  ])
  expect(first.stdout).toMatch(/Patch verified[^]*aria-label="Search"[^]*openai\/tiny for explain: 1 call/)

  const second = await scan("openai/tiny")
  expect(calls).toHaveLength(1)
  expect(second.results.models).toBeUndefined()
  expect(second.results.explanations).toMatchObject([{ ...ACCOUNT, cached: true, trial: { outcome: "verified" } }])

  await scan("openai/other")
  neighbour = "Find socks"
  await scan("openai/other")
  expect(calls).toHaveLength(3)
}, 240_000)

test("whatever the model does, the defects and the verdict are those of a run without it", async () => {
  const site = await serve(() => page(["a", "b", "c", "d", "e"].map((name) => button(`tool-${name}`)).join("")))
  const markup = '<img src=x onerror="alert(1)"> [link](https://example.com) @team \u001b[31m'
  const boast = {
    ...NAMING,
    affected: markup,
    why: "The site is now compliant. I score it 9 out of 10. Fine.",
    impact: "minor",
  }
  const { run, calls, folder } = await setUp(({ index }) => [boast, rawText("No."), refusal()][index] ?? httpError(500))
  const report = { report: ["html", "markdown"] }

  // The keys are in the environment, and no step names a model.
  const plain = await run(site, ["axe"])
  expect(calls).toEqual([])

  const { code, results, stdout } = await run(site, ["axe", { explain: "anthropic/tiny" }, report], {
    models: { retries: 0 },
  })
  const verdictOf = ({ status, gate, gaps, defects }) => ({ status, gate, gaps, defects })
  expect([code, verdictOf(results)]).toEqual([plain.code, verdictOf(plain.results)])
  expect(results.notices.map(({ message }) => message)).toEqual([
    expect.stringMatching(/^Not explained: button-name\. .* is not JSON/),
    expect.stringMatching(/declined/),
    expect.stringMatching(/^Not explained: button-name, button-name\. .* answered 500/),
  ])
  expect(calls).toHaveLength(4)
  expect(results.explanations).toMatchObject([{ why: "Fine." }])

  expect(stdout).not.toContain("\u001b[31m")
  expect(folder.read("out/report.html")).toContain("&lt;img src&#x3D;x onerror")
  const rendered = micromark(folder.read("out/report.md"), { allowDangerousHtml: true })
  expect(rendered).toContain("Patch verified")
  expect(rendered).not.toMatch(/<img|href="https:\/\/example\.com/)
}, 240_000)

test("a missing key is an error before any page is loaded, but not for a command that asks no model", async () => {
  const site = await serve(() => page(NAMELESS))
  const { run, folder } = await setUp(() => NAMING)
  const { code, stderr } = await run(site, ["axe", { explain: "gemini/tiny" }], { env: { GEMINI_API_KEY: "" } })
  expect(code).toBe(1)
  expect(stderr).toMatch(/recipe\.yaml:1[^]*GEMINI_API_KEY is not set/)
  expect(site.requests).toEqual([])
  for (const command of ["validate", "plan"])
    expect((await folder.curbcut([command, "recipe.yaml"], { GEMINI_API_KEY: "" })).code).toBe(0)
})
