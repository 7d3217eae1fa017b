import fs from "node:fs"
import { expect, test } from "vitest"
import { NAMELESS, page, serve } from "../../sites.ts"
import { summarize, workspace } from "../../workspace.ts"

const recipe = (site, steps = ["axe"], more = {}) => JSON.stringify({ version: 1, name: "test", site, ...more, steps })

const withPlugin = (kind, run) =>
  workspace({
    "site/index.html": page(),
    "curbcut.yaml": recipe("site", ["axe", "own"], { plugins: ["./own.mjs"] }),
    "own.mjs": `export default { apiVersion: 1, steps: [{ name: "own", kind: "${kind}", version: 1, description: "Own.", run: ${run} }] }`,
  })

test("run takes curbcut.yaml, writes to curbcut-report and lists the files", async () => {
  const { curbcut, exists } = workspace({ "curbcut.yaml": recipe("site"), "site/index.html": page(NAMELESS) })
  const { code, stdout, stderr } = await curbcut(["run"])
  expect(code).toBe(2)
  expect(stdout).toContain("button-name")
  expect(stdout).toMatch(/Files written:\n(.*\n)*  curbcut-report\/results\.json\n/)
  expect(exists("curbcut-report/results.json") && exists(".curbcut")).toBe(true)
  expect(stderr).toBe("Finished 1 of 1 visit.\n")
})

test("in a pipe, progress ends on the final count", async () => {
  const pages = { "site/index.html": page(), "site/a.html": page(), "site/b.html": page() }
  const { stderr } = await workspace(pages).curbcut(["scan", "site"])
  expect(stderr).toMatch(/Finished 3 of 3 visits\.\n$/)
})

test("--site is a path from the working folder, or an address that needs no scheme", async () => {
  const site = await serve({ "/": page() })
  const { curbcut } = workspace({ "audit/a.yaml": recipe("unbuilt"), "preview/index.html": page(NAMELESS) })
  expect((await curbcut(["run", "audit/a.yaml", "--site", "preview"])).code).toBe(2)
  expect((await curbcut(["run", "audit/a.yaml", "--site", `127.0.0.1:${site.port}`])).code).toBe(0)
})

test("--json prints the results whole through a pipe, though a plugin leaves a timer running", async () => {
  const { curbcut, read } = withPlugin("judge", '() => (setInterval(() => {}, 1000), { notices: ["x".repeat(2e6)] })')
  const { code, stdout } = await curbcut(["run", "--json"])
  expect(code).toBe(0)
  expect(stdout.length).toBeGreaterThan(2e6)
  expect(JSON.parse(stdout)).toEqual(JSON.parse(read("curbcut-report/results.json")))
})

test("with --json, what a plugin logs goes to standard error", async () => {
  const { stdout, stderr } = await withPlugin("judge", '() => console.log("from the plugin")').curbcut([
    "run",
    "--json",
  ])
  expect(JSON.parse(stdout).status).toBe("complete")
  expect(stderr).toContain("from the plugin")
})

test("a warning other than SQLite's is still printed", async () => {
  const { stderr } = await withPlugin("judge", '() => process.emitWarning("mind the gap")').curbcut(["run"])
  expect(stderr).toContain("mind the gap")
  expect(stderr).not.toContain("SQLite")
})

test("an error that belongs to no step is printed, and exits 1", async () => {
  const site = await serve({ "/": () => child.kill("SIGUSR2") && null })
  const { start, write } = withPlugin("judge", "() => {}")
  write("fault.cjs", 'process.on("SIGUSR2", () => { throw new Error("out of nowhere") })')
  const { child, done } = start(["run", "--site", site.origin], { NODE_OPTIONS: "--require ./fault.cjs" })
  const { code, stderr } = await done
  expect(code).toBe(1)
  expect(stderr).toContain("out of nowhere")
})

test("the exit code holds when the reader of standard output has gone", async () => {
  const { child, done } = workspace({ "a.html": page(NAMELESS) }).start(["scan", "a.html"])
  child.stdout.destroy()
  expect(await done).toMatchObject({ code: 2, stderr: expect.not.stringContaining("EPIPE") })
})

test("NO_COLOR wins over FORCE_COLOR", async () => {
  const { curbcut } = workspace({ "a.html": page(NAMELESS) })
  expect((await curbcut(["scan", "a.html"], { FORCE_COLOR: "1", NO_COLOR: "" })).stdout).toContain("\u001B[")
  expect((await curbcut(["scan", "a.html"], { FORCE_COLOR: "1", NO_COLOR: "1" })).stdout).not.toContain("\u001B[")
})

test("resume with no run to continue exits 1", async () => {
  expect(await workspace().curbcut(["resume"])).toMatchObject({
    code: 1,
    stdout: "",
    stderr: expect.stringMatching(/run/),
  })
})

test("a run that is stopped before its first visit does not offer resume", async () => {
  const { curbcut, write } = withPlugin("judge", "() => {}")
  write("own.mjs", 'process.kill(process.pid, "SIGINT"); await new Promise((go) => setTimeout(go, 60_000))')
  expect(await curbcut(["run"])).toMatchObject({ code: 130, stderr: expect.stringMatching(/^Stopped before any page/) })
})

/** The processes whose command line names `folder`, as a browser's does that keeps its profile there. */
function processesUsing(folder) {
  const commandOf = (id) => {
    try {
      return fs.readFileSync(`/proc/${id}/cmdline`, "utf8")
    } catch {
      return ""
    }
  }
  return fs.readdirSync("/proc").filter((id) => /^\d+$/.test(id) && commandOf(id).includes(folder))
}

test.runIf(process.platform === "linux").each([
  ["SIGINT", 130],
  ["SIGTERM", 143],
  ["SIGHUP", 129],
])("%s exits %i and leaves no browser or temporary file, and resume finishes the run", async (signal, exit) => {
  const reached = Promise.withResolvers()
  let stalls = true
  const site = await serve({ "/": page(), "/slow": () => (stalls ? (reached.resolve(), null) : page(NAMELESS)) })
  const { start, curbcut, at, read } = workspace({
    "curbcut.yaml": recipe(site.origin, [{ pages: ["/", "/slow"] }, "axe"]),
  })
  fs.mkdirSync(at("tmp"))
  const { child, done } = start(["run", "--out", "out"], { TMPDIR: at("tmp") })
  await Promise.race([reached.promise, done])
  expect(processesUsing(at("tmp"))).not.toEqual([])

  child.kill(signal)
  expect(await done).toMatchObject({ code: exit, stderr: expect.stringContaining("curbcut resume") })
  await expect.poll(() => processesUsing(at("tmp"))).toEqual([])
  expect(fs.readdirSync(at("tmp"))).toEqual([])

  stalls = false
  expect((await curbcut(["resume"])).code).toBe(2)
  expect(summarize(JSON.parse(read("out/results.json"))).paths()).toEqual(["/", "/slow"])
})
