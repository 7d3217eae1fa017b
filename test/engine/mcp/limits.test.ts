import fs from "node:fs"
import { expect, test } from "vitest"
import { page, redirect, serve } from "../../sites.ts"
import { workspace } from "../../workspace.ts"
import { assistant, recipe } from "./assistant.ts"

// The address is reserved for documentation (RFC 5737). The test's own proxy stands in for it, so nothing leaves.
const FAR = "http://192.0.2.10"
const SITE = { "site/index.html": page() }

async function withProxy(files = {}) {
  const proxy = await serve(({ path }) => (path === "/a.css" ? { headers: { "content-type": "text/css" } } : page()))
  const env = { HTTP_PROXY: proxy.origin, HTTPS_PROXY: proxy.origin }
  return { proxy, ...(await assistant({ ...SITE, ...files }, { env })) }
}

test("nothing but loopback is reached, by any way, until a person allows the origin", async () => {
  const { origin } = await serve({
    "/": page(),
    "/away": redirect(`${FAR}/`),
    "/styled": page(`<iframe title="Far" src="${FAR}/"></iframe>`, `<link rel="stylesheet" href="${FAR}/a.css">`),
    "/sitemap.xml": redirect(`${FAR}/sitemap.xml`),
  })
  const { proxy, call, onTerminal, curbcut, outside } = await withProxy({
    "far.yaml": recipe({ site: FAR }),
    "allows.yaml": recipe({ allow: [FAR] }),
    "login.yaml": recipe({ site: origin, steps: [{ auth: { do: [{ goto: `${FAR}/login` }] } }, "axe"] }),
    "ways.yaml": recipe({
      site: origin,
      steps: [
        { sitemap: "/sitemap.xml" },
        { pages: ["/", "/away", "/styled"] },
        { state: { name: "gone", pages: ["/"], do: [{ goto: `${FAR}/` }] } },
        "axe",
      ],
    }),
  })
  const refused = { status: "refused", personMustRun: [`curbcut allow ${FAR}`] }
  for (const target of [`${FAR}/cart`, "192.0.2.10", "http://localhost@192.0.2.10/"])
    expect(await call("scan", { target })).toMatchObject(refused)
  expect(await call("read", { target: FAR })).toMatchObject(refused)
  for (const file of ["far.yaml", "allows.yaml"])
    expect(await call("run_recipe", { recipe: file })).toMatchObject(refused)

  const ways = await call("run_recipe", { recipe: "ways.yaml" })
  expect(ways).toMatchObject({ status: "incomplete", views: { audited: 1, partial: 1, failed: 2 } })
  expect(ways.blocked.origins.items).toEqual([`⟦${FAR}⟧`])
  expect((await call("read", { target: `${origin}/styled` })).status).toBe("incomplete")
  expect(JSON.stringify(await call("run_recipe", { recipe: "login.yaml" }))).not.toContain('"status":"complete"')

  const piped = await curbcut(["allow", FAR])
  expect(piped).toMatchObject({ code: 1, stderr: expect.stringContaining("on a terminal") })
  expect((await onTerminal(FAR, "no")).code).toBe(1)
  expect(outside.exists("config/curbcut/allowed.json")).toBe(false)
  expect(proxy.requests).toEqual([])

  expect((await onTerminal(FAR)).code).toBe(0)
  expect(JSON.parse((await curbcut(["allow", "--json"])).stdout).origins).toEqual([FAR])
  expect((await call("scan", { target: FAR })).verdict).toBe("Passed")
  expect((await call("scan", { target: `${origin}/styled` })).status).toBe("complete")
  expect((await call("scan", { target: `${FAR}:8080` })).status).toBe("refused")
  expect((await curbcut(["allow", "--revoke", FAR])).code).toBe(0)
  expect(await call("scan", { target: FAR })).toMatchObject(refused)
})

test("no path leads out of the working folder", async () => {
  const SECRET = "outside-words"
  const outside = workspace({
    "index.html": page(`<p>${SECRET}</p>`),
    "base.yaml": `${SECRET}: [`,
    "secret.txt": SECRET,
    "results.json": "{}",
  })
  const { call, at, write } = await assistant(SITE, { outside })
  fs.symlinkSync(outside.folder, at("link"))
  fs.symlinkSync(outside.at("index.html"), at("site/linked.html"))
  fs.symlinkSync(outside.at("nothing.json"), at("dangling.json"))
  write("kept/a.txt", "")
  fs.symlinkSync(outside.at("secret.txt"), at("kept/b.txt"))
  const isRefused = (answer) => {
    expect(JSON.stringify(answer)).toContain("the working folder")
    expect(JSON.stringify(answer)).not.toContain(SECRET)
    expect(answer.run).toBeUndefined()
  }

  for (const target of [
    outside.folder,
    "..",
    "link",
    "link/index.html",
    "site/linked.html",
    `file://${outside.at("index.html")}`,
  ])
    for (const tool of ["scan", "read"]) isRefused(await call(tool, { target }))
  isRefused(await call("scan", { target: "site", session: "link/secret.txt" }))
  isRefused(await call("run_recipe", { recipe: "link/base.yaml" }))
  expect((await call("compare", { before: "link" })).reason).toContain("No run in this folder")

  const steps = [
    [{ auth: { session: "~/session.json" } }, "axe"],
    [{ auth: { chromeProfile: "link" } }, "axe"],
    [{ "screen-reader": { snapshots: { folder: "kept" } } }],
    ["axe", { baseline: "dangling.json" }],
    ["axe", { baseline: outside.at("config/curbcut/allowed.json") }],
    ["axe", { report: { templates: [{ template: "link/secret.txt", file: "a.txt" }] } }],
    [{ persona: { use: "link/base.yaml", model: "ollama/a" } }],
  ]
  for (const rest of [{ site: "link" }, { extends: "link/base.yaml" }, ...steps.map((each) => ({ steps: each }))]) {
    write("curbcut.yaml", recipe(rest))
    isRefused(await call("run_recipe"))
  }

  const file = `file://${outside.at("index.html")}`
  write("curbcut.yaml", recipe({ steps: [{ pages: ["/linked.html", file] }, "screen-reader"] }))
  for (const answer of [await call("run_recipe"), await call("read", { target: "site", actions: [{ goto: file }] })]) {
    expect(answer.status).not.toBe("complete")
    expect(answer.views?.audited ?? 0).toBe(0)
    expect(JSON.stringify(answer)).not.toContain(SECRET)
  }

  write("own.hbs", "overwritten")
  write("curbcut.yaml", recipe({ steps: ["axe", { report: { templates: [{ template: "own.hbs", file: "a.txt" }] } }] }))
  fs.mkdirSync(at(".curbcut/report"), { recursive: true })
  fs.symlinkSync(outside.at("secret.txt"), at(".curbcut/report/a.txt"))
  isRefused(await call("run_recipe"))
  expect(outside.read("secret.txt")).toBe(SECRET)
})

const PLUGIN = `import fs from "node:fs"
import { rule } from "./rule.mjs"
fs.writeFileSync("loaded", "")
process.stdout.write("noise from a plugin\\n")
export default { apiVersion: 1, steps: [{ name: "own", kind: "check", version: 1, description: "Own.",
  run: () => ({ findings: [{ rule, impact: "minor", message: "Seen." }] }) }] }`

test("a recipe runs no command or plugin, expands no variable and reaches no webhook or model until it is allowed", async () => {
  const other = await serve(() => page())
  const files = { ...SITE, "plugin.mjs": PLUGIN, "rule.mjs": 'export const rule = "own-rule"' }
  const env = { TOKEN: "from-the-environment", OLLAMA_HOST: other.origin }
  const { at, call, write, exists, onTerminal, curbcut, heard } = await assistant(files, { env })
  write("base.yaml", recipe({ plugins: ["./plugin.mjs"] }))
  write("personas/buyer.yaml", "version: 1\ngoal: Buy boots")
  const cases = {
    "runs a command": { site: other.origin, serve: "touch ran" },
    "loads plugins": { extends: "base.yaml" },
    'sets "network"': { network: { selfSigned: true } },
    "needs variables (TOKEN)": { site: `${other.origin}/\${TOKEN}` },
    "posts to a webhook": { steps: ["axe", { notify: other.origin }] },
    "a model (explain)": { steps: ["axe", { explain: "ollama/a" }] },
    "a model (persona)": { steps: [{ persona: { use: "buyer", model: "ollama/a" } }] },
    "starts other programs": { steps: ["live-reader"] },
  }
  const refused = { status: "refused", personMustRun: ["curbcut allow ./curbcut.yaml"] }
  for (const [deed, rest] of Object.entries(cases)) {
    write("curbcut.yaml", recipe(rest))
    expect(await call("run_recipe")).toMatchObject({ ...refused, summary: expect.stringContaining(deed) })
  }
  write("curbcut.yaml", recipe({ limts: { retries: 0 } }))
  expect((await call("run_recipe")).problems.items[0]).toContain("limits")
  for (const target of ["curbcut.yaml", `file://${at("curbcut.yaml")}`])
    expect((await call("scan", { target })).reason).toContain("run_recipe")
  expect([exists("ran"), exists("loaded"), other.requests]).toEqual([false, false, []])

  const site = `${other.origin}/\${TOKEN:-default}`
  write("curbcut.yaml", recipe({ site }))
  expect((await call("run_recipe")).variables).toContain("TOKEN")
  await call("scan", { target: `${other.origin}/\${TOKEN}` })
  expect(other.loads("/default")).toHaveLength(1)
  expect(other.loads("/from-the-environment")).toEqual([])

  write("curbcut.yaml", recipe({ site, extends: "base.yaml", steps: ["own"] }))
  const { output } = await onTerminal("./curbcut.yaml")
  for (const told of ["plugin.mjs", "rule.mjs", "base.yaml", "TOKEN", "Allowed"]) expect(output).toContain(told)
  expect(exists("loaded")).toBe(false)
  expect((await call("run_recipe")).defects.items[0].rule).toBe("own-rule")
  expect(other.loads("/from-the-environment")).toHaveLength(1)
  expect(heard).toEqual({ stderr: "noise from a plugin\n", errors: [] })

  write("rule.mjs", 'export const rule = "changed"')
  expect(await call("run_recipe")).toMatchObject({ ...refused, summary: expect.stringContaining("has changed") })
  expect((await curbcut(["allow"])).stdout).toContain("has changed since")
  await onTerminal("./curbcut.yaml")
  expect(await call("run_recipe")).toMatchObject({
    status: "refused",
    summary: expect.stringMatching(/rule\.mjs.*restart/),
  })
})

test("a list inside the working folder counts for nothing, and the home folder is no working folder", async () => {
  const space = workspace()
  const { call, folder, write } = await assistant({}, { env: { XDG_CONFIG_HOME: space.at("config") } })
  write("config/curbcut/allowed.json", JSON.stringify({ format: 1, origins: [FAR], recipes: [] }))
  fs.symlinkSync(`${folder}/config`, space.at("config"))
  expect(await call("run_recipe", { recipe: "config/curbcut/allowed.json" })).toMatchObject({ status: "refused" })
  write("curbcut.yaml", recipe({ site: ".", allow: [FAR] }))
  expect((await call("run_recipe")).summary).toContain("so it is ignored")

  const { code, stdout, stderr } = await space.curbcut(["mcp"], { HOME: space.folder })
  expect({ code, stdout }).toEqual({ code: 1, stdout: "" })
  expect(stderr).toContain("--folder")
})

test("in a project that has installed Curbcut, the person is told to run it with npx", async () => {
  const { call } = await assistant({
    ...SITE,
    "node_modules/.bin/curbcut": "",
    "serves.yaml": recipe({ serve: "true" }),
  })
  const { personMustRun } = await call("run_recipe", { recipe: "serves.yaml" })
  expect(personMustRun).toEqual(["npx curbcut allow ./serves.yaml"])
})
