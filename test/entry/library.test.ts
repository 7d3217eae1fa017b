import { execFile, spawn } from "node:child_process"
import { once } from "node:events"
import fs from "node:fs"
import path from "node:path"
import { pathToFileURL } from "node:url"
import { promisify } from "node:util"
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import { expect, onTestFinished, test, vi } from "vitest"
import { NAMELESS, page, serve } from "../sites.ts"
import { BIN, workspace } from "../workspace.ts"

const built = (name) => pathToFileURL(path.join(path.dirname(BIN), name)).href
const { run, testPlugin, CurbcutError, RecipeError } = await import(built("library.js"))
const { run: runAsEffect } = await import(built("library-effect.js"))

const checking = (body) =>
  `import fs from "node:fs"
  export default { apiVersion: 1, steps: [{ name: "own", kind: "check", version: 1, description: "Own.",
    async run(options, { frame }) { ${body} } }] }`

/** A recipe whose check never ends, and has written down its process's id. */
function stalled() {
  const space = workspace({
    "page.html": page(),
    "own.mjs": checking('fs.writeFileSync("pid", `${process.pid}`); await new Promise(() => {})'),
  })
  const limits = { viewTimeout: "5m" }
  const recipe = { version: 1, site: "page.html", limits, plugins: ["./own.mjs"], steps: ["own"] }
  const begun = () => vi.waitUntil(() => space.exists("pid") && Number(space.read("pid")), { timeout: 100_000 })
  return { ...space, recipe, begun }
}

const isRunning = (pid) => fs.existsSync(`/proc/${pid}/cwd`)

test("a recipe's file is run with the given folder, environment and flags, and tells its progress", async () => {
  const site = await serve({ "/": page(), "/broken": page(NAMELESS) })
  const recipe = 'version: 1\nsite: http://replaced.invalid\npublic: [PAGE]\nsteps: [{ pages: [/, "${PAGE}"] }, axe]'
  const { folder, at, read } = workspace({ "audit.yaml": recipe })
  const progress = []
  const { passed, exitCode, results, files } = await run("audit.yaml", {
    cwd: folder,
    env: { PAGE: "/broken" },
    site: site.origin,
    out: "out",
    report: ["sarif"],
    onProgress: (each) => progress.push(each),
  })
  expect([passed, exitCode]).toEqual([false, 2])
  expect(results.defects.map(({ rule }) => rule)).toEqual(["button-name"])
  expect(results).toEqual(JSON.parse(read("out/results.json")))
  expect(files).toEqual(expect.arrayContaining([at("out/report.sarif"), at("out/report.html")]))
  expect(progress.at(-1)).toMatchObject({ done: 2, total: 2 })
})

test("the caller's process is left as it was, even by a plugin that throws from a timer", async () => {
  const { folder } = workspace({
    "page.html": page(),
    "own.mjs": checking(`globalThis.leak = process.exitCode = 7; console.log("chatter")
      setTimeout(() => { throw new Error("late") }); await new Promise(() => {})`),
    "host.mjs": `const state = () => JSON.stringify([process.eventNames().map(String), process.exitCode, process.env,
        process.cwd(), Reflect.ownKeys(globalThis).map(String), Error.stackTraceLimit])
      void process.stdout
      const before = state()
      const { run } = await import(${JSON.stringify(built("library.js"))})
      const { exitCode, results } = await run({ version: 1, site: "page.html", plugins: ["./own.mjs"], steps: ["own"] })
      console.log(JSON.stringify({ before, after: state(), exitCode, reason: results.views[0].reason }))`,
  })
  const { stdout, stderr } = await promisify(execFile)(process.execPath, ["host.mjs"], { cwd: folder })
  const { before, after, exitCode, reason } = JSON.parse(stdout)
  expect(after).toBe(before)
  expect(exitCode).toBe(3)
  expect(reason).toContain("late")
  expect(stderr).toBe("chatter\n")
})

test("what cannot be run is refused with the cause", async () => {
  const { folder: cwd, at } = workspace({ "bad.yaml": "version: 1\nsite: .\nsteps:\n  - axxe\n" })
  const invalid = await run(pathToFileURL(at("bad.yaml")), { cwd }).catch((error) => error)
  expect(invalid).toBeInstanceOf(RecipeError)
  expect(invalid.problems[0]).toMatchObject({ line: 4, message: expect.stringContaining("axe") })
  await expect(run(undefined, { cwd })).rejects.toThrow("run takes the path")
  await expect(run("bad.yaml", { cwd: at("absent") })).rejects.toThrow(CurbcutError)
  await expect(run("bad.yaml", { cwd, signal: AbortSignal.abort(new Error("Early")) })).rejects.toThrow("Early")
})

test("a signal stops the run, which has let go of its folder when the promise rejects", async () => {
  const { folder, recipe, begun, at } = stalled()
  const stopping = new AbortController()
  const running = run(recipe, { cwd: folder, signal: stopping.signal })
  const pid = await begun()
  await expect(run(recipe, { cwd: folder })).rejects.toThrow("Another run")
  stopping.abort(new Error("Enough"))
  await expect(running).rejects.toThrow("Enough")
  expect(isRunning(pid)).toBe(false)
  expect(fs.readdirSync(at("curbcut-report"))).toEqual([])
})

test("a callback that throws stops the run", async () => {
  const { folder, recipe } = stalled()
  function onProgress() {
    throw new Error("Mine")
  }
  await expect(run(recipe, { cwd: folder, onProgress })).rejects.toThrow("Mine")
})

test("a run stops when its caller is killed", async () => {
  const { folder, recipe, begun, write, at } = stalled()
  write("host.mjs", `await (await import(${JSON.stringify(built("library.js"))})).run(${JSON.stringify(recipe)})`)
  const host = spawn(process.execPath, ["host.mjs"], { cwd: folder })
  onTestFinished(() => void host.kill("SIGKILL"))
  const pid = await begun()
  host.kill("SIGKILL")
  await once(host, "exit")
  await vi.waitUntil(() => !isRunning(pid), { timeout: 30_000 })
  expect(fs.readdirSync(at("curbcut-report"))).toEqual([])
})

test("as an Effect, failures are tagged, and interruption waits for the run to stop", async () => {
  const { folder: cwd, recipe, begun } = stalled()
  const caught = runAsEffect("absent.yaml", { cwd }).pipe(
    Effect.catchTag("RecipeError", ({ message }) => Effect.succeed(message)),
  )
  expect(await Effect.runPromise(caught)).toContain("no such file")

  const fiber = Effect.runFork(runAsEffect(recipe, { cwd }))
  const pid = await begun()
  expect(isRunning(pid)).toBe(true)
  await Effect.runPromise(Fiber.interrupt(fiber))
  expect(isRunning(pid)).toBe(false)
})

test("testPlugin gives a step's findings, and rejects where the step throws", async () => {
  const { at } = workspace({
    "page.html": page("<p>Throw</p>"),
    "own.mjs": checking(`const message = await frame.evaluate(({ document }) => document.querySelector("p").textContent)
      if (message === "Throw") throw new Error("Broken step")
      return { findings: [{ rule: "said", impact: "minor", message, selector: "p" }] }`),
  })
  const tested = { plugin: at("own.mjs"), steps: ["own"] }
  const { findings } = await testPlugin({ ...tested, html: "<p>Café</p>" })
  expect(findings).toMatchObject([{ step: "own", rule: "said", message: "Café", html: "<p>Café</p>" }])
  await expect(testPlugin({ ...tested, file: at("page.html") })).rejects.toThrow("Broken step")
})
