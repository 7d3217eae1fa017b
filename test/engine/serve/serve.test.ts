import { once } from "node:events"
import net from "node:net"
import { expect, test, vi } from "vitest"
import { page, serve } from "../../sites.ts"
import { workspace } from "../../workspace.ts"

/** As a task runner does, it starts the server in a group of its own. The server ignores SIGTERM when told to. */
const RUNNER = `import { spawn } from "node:child_process"
spawn(process.execPath, ["server.mjs"], { detached: true, stdio: "inherit" })`

/** It leaves a process that has neither a parent nor a group of the application's, and that holds a port. */
const DAEMON = `import { spawn } from "node:child_process"
const listen = 'net.createServer().listen(process.env.DAEMON_PORT, "127.0.0.1", () => console.log("up"))'
spawn(process.execPath, ["-e", listen], { detached: true }).stdout.on("data", () => process.exit())`

const SERVER = `import fs from "node:fs"
import http from "node:http"
if (process.env.STUBBORN) process.on("SIGTERM", () => {})
fs.writeFileSync("started", process.argv[2] ?? "")
let asked = 0
http.createServer((request, response) => {
  if (++asked < 3 || process.env.NEVER) return response.writeHead(503).end()
  if (request.url === "/crash") throw new Error("out of luck")
  if (request.url === "/slow" && !fs.existsSync("reached")) return fs.writeFileSync("reached", "")
  response.writeHead(200, { "content-type": "text/html" }).end(${JSON.stringify(page())})
}).listen(process.env.PORT, "127.0.0.1", () => console.log("listening"))`

async function project(settings, steps = ["axe"], held = null) {
  const free = held ?? (await serve({}))
  if (!held) free.stop()
  const { origin, port } = free
  const recipe = { version: 1, site: origin, serve: { ...settings, env: { PORT: port, ...settings.env } }, steps }
  const space = workspace({
    "app/curbcut.yaml": JSON.stringify(recipe),
    "app/daemon.mjs": DAEMON,
    "app/runner.mjs": RUNNER,
    "app/server.mjs": SERVER,
  })
  async function isListening(at = port) {
    const socket = net.connect(at, "127.0.0.1")
    return once(socket, "connect").then(
      () => Boolean(socket.destroy()),
      () => false,
    )
  }
  return { ...space, isListening }
}

const RUN = ["run", "app/curbcut.yaml"]
const until = (condition) => vi.waitUntil(condition, { timeout: 90_000 })

test("the application is started in the recipe's folder, waited for, and stopped with all that it started", async () => {
  const spare = await serve({})
  const command = process.platform === "linux" ? "node daemon.mjs && node runner.mjs" : "node runner.mjs"
  const space = await project({ command, env: { STUBBORN: true, DAEMON_PORT: spare.port } })
  spare.stop()
  for (const verb of ["validate", "plan"]) expect((await space.curbcut([verb, "app/curbcut.yaml"])).code).toBe(0)
  expect(space.exists("app/started")).toBe(false)

  const { code, stderr } = await space.curbcut(RUN)
  expect(code, stderr).toBe(0)
  expect([await space.isListening(), await space.isListening(spare.port)]).toEqual([false, false])
})

test("a command that exits has its output shown, without secrets and as text", async () => {
  const command = 'echo "named ${NAMED}"; echo "$API_TOKEN at $DATABASE_URL" >&2; echo "::error::forged"; exit 7'
  const space = await project({ command })
  const env = {
    NAMED: "a-value-of-the-recipe",
    API_TOKEN: "never-named-9",
    DATABASE_URL: "postgres://app:hunter2-long@db/x",
  }
  const { code, stderr } = await space.curbcut(RUN, env)
  expect(code).toBe(1)
  expect(stderr).toContain('The "serve" command exited with 7 before')
  expect(stderr).toContain("| named ${NAMED}")
  expect(stderr).toContain("| ${API_TOKEN} at postgres://app")
  expect(stderr).not.toContain("hunter2")
  expect(stderr).not.toContain("::error")
})

test("an application that is never ready is shown and stopped, and a variable in its command is never run", async () => {
  const space = await project({ command: 'node server.mjs "${BRANCH}"', timeout: "6s", env: { NEVER: 1 } })
  const BRANCH = '"; touch ran; "$(touch ran)'
  const { code, stderr } = await space.curbcut(RUN, { BRANCH })
  expect(code).toBe(1)
  expect(stderr).toMatch(/was not ready within 6s: it answered 503[^]*\| listening/)
  expect(space.read("app/started")).toBe(BRANCH)
  expect(space.exists("app/ran")).toBe(false)
  expect(await space.isListening()).toBe(false)
})

test("an application that dies during the run has its output shown, and the run is no pass", async () => {
  const space = await project({ command: "node server.mjs" }, [{ pages: ["/crash"] }, "axe"])
  const { code, stderr } = await space.curbcut(RUN)
  expect(code).toBe(3)
  expect(stderr).toMatch(/exited with 1 during the run[^]*\| Error: out of luck/)
})

test("another process on the port is refused, unless the recipe reuses it", async () => {
  const other = await serve({ "/": page() })
  const refusing = await project({ command: "node server.mjs" }, ["axe"], other)
  expect(await refusing.curbcut(RUN)).toMatchObject({ code: 1, stderr: expect.stringContaining("already listens") })
  expect(other.requests).toEqual([])

  const reusing = await project({ command: "node server.mjs", reuse: true }, ["axe"], other)
  expect((await reusing.curbcut(RUN)).code).toBe(0)
  expect(reusing.exists("app/started")).toBe(false)
})

test.for(["SIGINT", "SIGTERM", "SIGKILL"])("after %s the application is gone", async (signal) => {
  const space = await project({ command: "node server.mjs" }, [{ pages: ["/slow"] }, "axe"])
  const { child, done } = space.start(RUN)
  await until(() => space.exists("app/reached"))
  child.kill(signal)
  await done
  if (signal === "SIGKILL") await until(async () => !(await space.isListening()))
  expect(await space.isListening()).toBe(false)
  // One resumption shows that the application is started again.
  if (signal !== "SIGKILL") return

  const { code, stderr } = await space.curbcut(["resume"])
  expect(code, stderr).toBe(0)
  expect(await space.isListening()).toBe(false)
})

test("a site on another origin needs neither serve nor its variables, and a folder cannot have it", async () => {
  const space = workspace({
    "curbcut.yaml": "version: 1\nsite: http://localhost:3000\nserve: start ${UNSET}\nsteps: [axe]",
    "folder.yaml": "version: 1\nsite: .\nserve: start\nsteps: [axe]",
  })
  const plan = await space.curbcut(["plan", "--json", "--site", "https://preview.test"])
  expect(JSON.parse(plan.stdout)).not.toHaveProperty("serve")
  expect((await space.curbcut(["validate", "folder.yaml"])).stderr).toContain("folder.yaml:2:7: The recipe has serve")
})
