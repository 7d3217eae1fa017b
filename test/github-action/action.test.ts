import fs from "node:fs"
import path from "node:path"
import { json } from "node:stream/consumers"
import * as Effect from "effect/Effect"
import { micromark } from "micromark"
import { expect, test } from "vitest"
import { findBrowser } from "../../engine/browser/find.ts"
import { page, serve } from "../sites.ts"
import { workspace } from "../workspace.ts"
import { ROOT, runAction } from "./runner.ts"

const BOT = { login: "github-actions[bot]" }
const MARKER = "<!-- curbcut: shop -->"
const HOSTILE = "@octocat #12&#10;::error::forged ##[error]forged 100%0A"

const PLUGIN = `console.log("::error::of a plugin", Object.values(process.env).filter((value) => value.startsWith("token-")))
export default { apiVersion: 1, actions: [{ name: "idle", description: "Nothing.", run() {} }] }`

/** A stand-in for GitHub's API. `fault` may answer a write in its place. */
async function gitHub(comments = [], fault = (_store) => undefined) {
  const reply = (data) => ({ body: JSON.stringify(data) })
  const server = await serve(async ({ method, path: route, url, response }) => {
    if (route === "/graphql") return reply({ data: { viewer: BOT } })
    if (route.endsWith("/pulls")) {
      const pull = (number, state, sha) => ({ number, state, head: { sha } })
      return reply([pull(3, "closed", "abc"), pull(4, "open", "newer"), pull(5, "open", "abc")])
    }
    const [size, number] = ["per_page", "page"].map((name) => Number(url.searchParams.get(name)))
    if (method === "GET") return reply(comments.slice((number - 1) * size, number * size))
    const { body } = await json(response.req)
    if (body.length > 65_536) return { status: 422 }
    function store() {
      if (method === "POST") comments.push({ id: comments.length, user: BOT, body })
      else comments[Number(route.split("/").at(-1))].body = body
      return reply({})
    }
    return fault(store) ?? store()
  })
  const env = { GITHUB_API_URL: server.origin, GITHUB_GRAPHQL_URL: `${server.origin}/graphql` }
  const writes = () => server.requests.filter(({ method, path: route }) => method !== "GET" && route !== "/graphql")
  return { comments, env, writes }
}

/** A project that has the build under test installed. */
function project(files = {}, event = { pull_request: { number: 5, head: { sha: "abc" } } }) {
  const space = workspace({
    "event.json": JSON.stringify(event),
    "node_modules/curbcut/package.json": JSON.stringify({ bin: { curbcut: "curbcut.js" } }),
    ...files,
  })
  fs.symlinkSync(
    process.env.CURBCUT_BIN ?? path.join(ROOT, "dist/curbcut.js"),
    space.at("node_modules/curbcut/curbcut.js"),
  )
  return space
}

/** The action's files as a runner has them: with nothing installed. */
function checkOut() {
  const { at, folder } = workspace()
  for (const name of ["github-action", "schemas", "entry/node-version.js", "package.json"])
    fs.cpSync(path.join(ROOT, name), at(name), { recursive: true })
  return folder
}

const browser = async () => ({ CURBCUT_BROWSER: (await Effect.runPromise(findBrowser())).path })

/** The last two steps alone, after a run that passed. */
function publish(api, event, code = "0") {
  const sarif = { runs: [{ invocations: [{ exitCode: 0 }] }] }
  const space = project({ "report/summary.md": "## Passed\n", "report/report.sarif": JSON.stringify(sarif) }, event)
  const steps = {
    prepare: { outputs: { name: "shop", report: space.at("report") } },
    audit: { outputs: { "exit-code": code } },
  }
  return runAction(space, {}, api.env, { steps, only: (step) => step.run && !step.id })
}

test("a failed gate is annotated, summarized, commented on and uploaded, and then fails the job", async () => {
  const others = Array.from({ length: 150 }, (_, id) => ({ id, user: { login: "someone" }, body: MARKER }))
  const api = await gitHub([
    ...others,
    { id: 150, user: BOT, body: "<!-- curbcut: docs -->" },
    { id: 151, user: BOT, body: MARKER },
  ])
  const recipe = '-a $(touch ran) "b".yaml'
  const space = project({
    [`app/${recipe}`]: "version: 1\nsite: https://unused.test\nplugins: [./loud.mjs]\nsteps: [axe]",
    "app/loud.mjs": PLUGIN,
    "app/a, `touch ran`/index.html": page(`\n<button title="" data-x="${HOSTILE}" id="@octocat"></button>`),
    "app/.curbcut/cache/entry": "",
  })
  const inputs = { recipe, site: "a, `touch ran`", name: "shop", "working-directory": "app" }
  const run = await runAction(space, inputs, { ...api.env, ...(await browser()) }, { from: checkOut() })

  expect(run.code, run.log).toBe(2)
  expect(space.exists("app/ran")).toBe(false)
  expect(run.log).toContain("of a plugin")
  expect(run.log).not.toContain("token-of-the-job")
  expect(run.commands).toHaveLength(1)
  expect(run.commands[0]).toMatch(
    /^::error title=Curbcut%3A button-name,file=.*a%2C `touch ran`\/index.html,line=2,endLine=2::Buttons/,
  )

  expect(api.writes().map(({ method, path: route }) => `${method} ${route}`)).toEqual([
    "PATCH /repos/team/shop/issues/comments/151",
  ])
  expect(api.writes()[0].headers.authorization).toBe("Bearer token-of-the-job")
  expect(api.comments[151].body).toBe(`${MARKER}\n${run.summary}`)
  expect(run.summary).toMatch(/^## .*Gate failed[^]*@octocat[^]*Commit abc · \[Full report\]/)
  expect(micromark(run.summary).replace(/<code>.*?<\/code>/g, "")).not.toMatch(/@octocat|#12|forged/)

  const { report } = run.steps.prepare.outputs
  expect(run.used).toMatchObject([
    { uses: "actions/cache/restore", path: space.at("app/.curbcut/cache") },
    { uses: "actions/cache/save", path: space.at("app/.curbcut/cache") },
    { uses: "actions/upload-artifact", name: "curbcut-shop", path: report },
    { uses: "github/codeql-action/upload-sarif", category: "curbcut-shop", sarif_file: `${report}/report.sarif` },
  ])
  expect(fs.readdirSync(report)).toEqual(expect.arrayContaining(["report.html", "report.sarif", "results.json"]))
})

test("a recipe that cannot run replaces an earlier pass, and uploads nothing", async () => {
  const api = await gitHub([{ id: 0, user: BOT, body: "<!-- curbcut: curbcut.yaml -->\nPassed" }])
  const run = await runAction(
    project({ "curbcut.yaml": "version: 9" }),
    { cache: "false" },
    { ...api.env, ...(await browser()) },
  )
  expect(run).toMatchObject({ code: 1, used: [] })
  expect(api.comments).toMatchObject([{ body: expect.stringContaining("This is not a pass") }])
})

test("a switch that is neither true nor false is refused", async () => {
  const run = await runAction(project(), { sarif: "yes" })
  expect(run.code).toBe(1)
  expect(run.commands).toEqual(['::error title=Curbcut::The input "sarif" takes true or false, not "yes".'])
})

test("a fork's read-only token costs only the comment", async () => {
  const api = await gitHub([], () => ({ status: 403 }))
  const run = await publish(api)
  expect(run).toMatchObject({ code: 0, summary: expect.stringContaining("Passed") })
  expect(run.commands).toEqual([expect.stringMatching(/^::notice .*pull-requests: write/)])
  expect(api.writes()).toHaveLength(1)
})

test("a lasting fault of the API leaves the exit code as it is", async () => {
  const api = await gitHub([], () => ({ status: 502 }))
  const run = await publish(api, undefined, "3")
  expect(run).toMatchObject({ code: 3, summary: expect.stringContaining("ended with exit 3") })
  expect(run.commands).toEqual([expect.stringMatching(/^::warning .*502/)])
  expect(api.writes()).toHaveLength(3)
})

test("a comment that was made in spite of an error is not made twice", async () => {
  const api = await gitHub([], (store) => (api.comments.length === 0 ? store() && { status: 502 } : undefined))
  expect(await publish(api)).toMatchObject({ code: 0, commands: [] })
  expect(api.comments).toHaveLength(1)
})

test("a deployment comments on the open pull request whose head it is, and a nightly run on none", async () => {
  const api = await gitHub()
  await publish(api, { schedule: "17 2 * * *" })
  await publish(api, { deployment: { sha: "abc" } })
  expect(api.writes().map(({ path: route }) => route)).toEqual(["/repos/team/shop/issues/5/comments"])
})
