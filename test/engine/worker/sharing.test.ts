import { text } from "node:stream/consumers"
import { expect, onTestFinished, test } from "vitest"
import { club, credentials, memberPage, PASSWORD, signIn } from "../../club.ts"
import { AXE, PAGES, project, wood } from "../../faults/runs.ts"
import { serveModels } from "../../model-servers.ts"
import { STORE_PASSWORD } from "../../postgres.ts"
import { linksTo, page, serve } from "../../sites.ts"
import { gate, startWorker, submit, until, usePostgres } from "./fleet.ts"

const postgres = usePostgres()

const BRAND = `export default { apiVersion: 1, steps: [{
  name: "brand", kind: "check", version: 1, description: "Has a logo.",
  run: () => ({ findings: [{ rule: "logo", impact: "minor", message: "No logo.", selector: "h1" }] }),
}] }`

/** All but the times, and which occurrence gave a defect its evidence. */
const comparable = ({ run, defects, ...rest }) => ({
  ...rest,
  run: { ...run, id: "", startedAt: "", finishedAt: "" },
  defects: defects.map(({ evidence, ...defect }) => ({ ...defect, screenshot: evidence.screenshot.file })),
})

test("workers give the results of one machine, and no secret reaches the store, a log or a trace", async () => {
  let hall = { passed: Promise.resolve(), open() {} }
  // The start page's state waits for it, so that one worker cannot take both visits of the first round.
  let hallAsked = hall
  const site = await club({
    routes: {
      "/robots.txt": { headers: { "content-type": "text/plain" }, body: "User-agent: *\nDisallow: /attic" },
      "/nowhere": () => hallAsked.passed.then(() => ({ status: 404 })),
      "/hall": () => {
        hallAsked.open()
        return hall.passed.then(() => memberPage(`<p>${PASSWORD}</p>`))
      },
    },
  })
  const spans = []
  const collector = await serve(async ({ response }) => {
    const { resourceSpans } = JSON.parse(await text(response.req))
    spans.push(...resourceSpans.flatMap(({ scopeSpans }) => scopeSpans.flatMap((each) => each.spans)))
    return { headers: { "content-type": "application/json" }, body: "{}" }
  })
  const env = {
    MEMBER: "member-Zoltan",
    CLUB_PASSWORD: PASSWORD,
    OTEL_EXPORTER_OTLP_ENDPOINT: collector.origin,
    OTEL_EXPORTER_OTLP_PROTOCOL: "http/json",
  }
  const submitterEnv = { ...env, ROOM: "/hall" }
  const steps = [
    signIn({ name: "${MEMBER}", do: credentials("qa", "${CLUB_PASSWORD:-default-Pass-55}") }),
    { crawl: { maxPages: 3 } },
    { pages: ["${ROOM}"] },
    { state: { name: "literal $${TEXT}", pages: ["/"], do: [{ goto: "/nowhere" }] } },
    AXE,
    "brand",
    { waive: [{ rule: "logo", element: "main", reason: "It is on its way.", expires: "2099-01-01" }] },
  ]
  const [alone, folder] = [project(site), project(site)]
  for (const each of [alone, folder]) {
    const recipe = { version: 1, site: site.origin, plugins: ["./brand.mjs"], public: ["ROOM"], steps }
    each.write("curbcut.yaml", JSON.stringify(recipe, null, 2))
    each.write("brand.mjs", BRAND)
  }
  const expected = await alone.curbcut(undefined, { ...submitterEnv, OTEL_EXPORTER_OTLP_ENDPOINT: "" })
  expect([expected, spans]).toMatchObject([{ code: 2 }, []])

  hall = gate()
  hallAsked = gate()
  const store = await postgres.database()
  const flags = ["--env", "MEMBER,CLUB_PASSWORD", "--plugin", "./own/brand.mjs", "--concurrency", "1"]
  const workers = [0, 1].map(() => startWorker(store, { flags, env, files: { "own/brand.mjs": BRAND } }))
  // It has both, but its command line names neither.
  const unfit = startWorker(store, { env, files: { "brand.mjs": BRAND } })
  const submitter = submit(folder, store, submitterEnv)
  await until(() => workers.every((worker) => worker.entries("run.joined").length > 0))
  await until(() => workers.some((worker) => worker.entries("visit.finished").length > 0))
  await until(() => submitter.said().includes("refuses the run"))
  const dump = await postgres.dump(store)
  hall.open()
  const { code, stdout, stderr } = await submitter.done

  expect(code).toBe(2)
  expect(comparable(folder.results().results)).toEqual(comparable(alone.results().results))
  expect(folder.list("out/evidence")).toEqual(alone.list("out/evidence"))
  expect(workers.map((worker) => worker.entries("visit.finished").length)).not.toContain(0)
  for (const said of [stderr, unfit.entries("run.refused")[0].message])
    expect(said).toMatch(/--plugin \.\/brand\.mjs.*--env CLUB_PASSWORD.*--env MEMBER/)
  expect(unfit.entries("visit.finished")).toEqual([])

  for (const { child } of workers) child.kill("SIGTERM")
  await Promise.all(workers.map(({ done }) => done))
  const named = (name) => spans.filter((span) => span.name === name)
  expect([named("run").length, named("worker").length, named("visit").length]).toEqual([1, 2, 4])
  expect(new Set(spans.map(({ traceId }) => traceId)).size).toBe(1)

  const listed = await folder.curbcut(["runs", "--json"], { CURBCUT_STORE: store })
  expect(JSON.parse(listed.stdout).runs).toMatchObject([{ id: folder.results().results.run.id }])
  expect((await folder.curbcut(["report", "--store", store, "--report", "csv", "--out", "again"])).code).toBe(0)

  const logs = [...workers, unfit].map((worker) => worker.said())
  const all = [dump, stdout, stderr, ...logs, JSON.stringify(spans), folder.read(".curbcut/store-address")].join()
  expect(dump).toContain("${CLUB_PASSWORD}")
  for (const secret of [PASSWORD, env.MEMBER, STORE_PASSWORD, "default-Pass-55", ...site.sessions.keys()].filter(
    (each) => each !== "saved",
  ))
    expect(all.includes(secret), secret).toBe(false)
}, 240_000)

test("a password that only the workers have wrong is tried three times between them", async () => {
  const site = await club()
  const store = await postgres.database()
  const folder = project(site, [signIn({ do: credentials("qa", "${CLUB_PASSWORD}") }), AXE])
  const submitter = submit(folder, store, { CLUB_PASSWORD: PASSWORD })
  await until(() => submitter.said().includes("No worker"))
  // The run must not end before each worker has had its chance.
  submitter.child.kill("SIGSTOP")
  await postgres.ask(store, "UPDATE curbcut.runs SET seen_at = seen_at + 1e9")
  const flags = ["--env", "CLUB_PASSWORD"]
  const workers = [0, 1].map(() => startWorker(store, { flags, env: { CLUB_PASSWORD: "wrong-Pass-1" } }))
  await until(() => workers.every((worker) => worker.entries("run.joined").length > 0))
  submitter.child.kill("SIGCONT")
  expect((await submitter.done).code).toBe(3)
  expect(folder.results().view().reason).toContain("The login failed")
  expect(site.signIns()).toBe(1 + 3)
}, 240_000)

test("the rate limit, and a wait that the site has asked of one worker, hold for all", async () => {
  const [GAP, HOLD] = [700, 4000]
  let refusedAt
  const site = await serve(({ path, time }) => {
    if (path !== "/") return PAGES.includes(path) ? page() : undefined
    if (refusedAt !== undefined) return page(linksTo(...PAGES))
    refusedAt = time
    return { status: 429, headers: { "retry-after": String(HOLD / 1000) } }
  })
  const store = await postgres.database()
  const crawl = { rateLimit: 1000 / GAP, robots: "ignore" }
  const folder = project(site, [{ crawl }, AXE], { retries: 1, concurrency: 1 })
  const first = startWorker(store, { env: { CURBCUT_LEASE: "2" } })
  const submitter = submit(folder, store)
  const held = `SELECT next_turn - EXTRACT(EPOCH FROM now()) * 1000 > ${GAP} FROM curbcut.orders`
  await until(async () => refusedAt !== undefined && (await postgres.ask(store, held)) === "t")
  first.child.kill("SIGKILL")
  for (const _ of [0, 1]) startWorker(store, { env: { CURBCUT_LEASE: "2" } })

  expect((await submitter.done).code).toBe(0)
  // Only lower bounds, which a slow machine cannot break.
  const later = site.requests.filter(({ path, time }) => time > refusedAt && ["/", ...PAGES].includes(path))
  expect(later).toHaveLength(1 + PAGES.length)
  later.forEach(({ time }, index) => expect(time - refusedAt).toBeGreaterThan(HOLD + index * GAP - 50))
}, 240_000)

test("a journey asks its model with the worker's own key, under a daily cap that holds across runs", async () => {
  const models = await serveModels(() => ({ action: "finish" }))
  onTestFinished(models.stop)
  const store = await postgres.database()
  const site = await wood()
  const persona = { name: "walker", model: "openai/small", maxSteps: 3 }
  const recipe = { version: 1, site: site.origin, models: { perDay: { calls: 3 } }, steps: [AXE, { persona }] }
  const folder = project(site)
  folder.write("curbcut.yaml", JSON.stringify(recipe))
  folder.write("personas/walker.yaml", "version: 1\ngoal: Find the elm\nsuccess: { url: /elm }\n")
  startWorker(store, {
    flags: ["--model", "openai/small"],
    env: { ...models.env, OPENAI_API_KEY: "key-of-the-worker" },
  })

  const journeys = []
  for (const _ of [0, 1]) {
    await submit(folder, store, models.env).done
    journeys.push(...folder.results().results.journeys)
  }
  expect(journeys).toMatchObject([
    { outcome: "blocked" },
    { outcome: "failed", reason: expect.stringContaining("today") },
  ])
  expect(models.calls).toMatchObject([{ headers: { authorization: "Bearer key-of-the-worker" } }])
  expect(await postgres.dump(store)).not.toMatch(/key-of-the-worker|key-for-openai/)
})

test("a worker of another version, or with another browser, refuses the run, and both sides say why", async () => {
  const store = await postgres.database()
  const site = await wood()
  const submitter = submit(project(site), store)
  await until(() => submitter.said().includes("No worker"))
  // A second version cannot be installed here, so the run is made to look like one's.
  for (const [change, reason] of [
    [`UPDATE curbcut.runs SET browser = '90.0.1'`, /Chromium 90\.0\.1, and this worker has \d+/],
    [
      `UPDATE curbcut.orders SET data = replace(data, '"curbcut":"', '"curbcut":"9')`,
      /of Curbcut 9.*this worker is of/,
    ],
  ]) {
    await postgres.ask(store, change)
    const worker = startWorker(store)
    await until(() => reason.test(submitter.said()))
    expect(worker.entries("run.refused")).toMatchObject([{ level: "warn", message: expect.stringMatching(reason) }])
    worker.child.kill("SIGKILL")
  }
  expect(site.loads("/")).toEqual([])
})

test("--no-work refuses what cannot travel and stores none of it, and without the flag the run goes on alone", async () => {
  const store = await postgres.database()
  const site = await club()
  // Nothing but the page tells that this field takes a password.
  const login = signIn({ do: credentials().with(1, { type: { selector: "p:nth-child(2) input", text: PASSWORD } }) })
  const folder = project(site, [login, AXE])
  const recipe = (settings) => JSON.stringify({ version: 1, site: site.origin, steps: ["axe"], ...settings })
  folder.write("folder.yaml", recipe({ site: "." }))
  folder.write("serve.yaml", recipe({ serve: "touch started" }))
  const noWork = ["--store", store, "--no-work"]
  for (const [words, message] of [
    [["run", "folder.yaml", ...noWork], /site is a folder/],
    [["run", "serve.yaml", ...noWork], /has "serve"/],
    [["run", ...noWork], /curbcut\.yaml:1: The step "auth" writes out what may be a secret.*--env NAME/],
    [["run", "--no-work"], /need a PostgreSQL store/],
    [["worker"], /needs a store/],
    [["worker", store], /--help/],
    [["run", store], /no such file/],
    [["runs", "--store", store.replace("-Pass", "/Pass")], /percent-encoded/],
    [["worker", "--store", store, "--env", "UNSET_NAME"], /UNSET_NAME, which is not set/],
  ]) {
    const { code, stderr } = await folder.curbcut(words)
    expect({ code, stderr }).toEqual({ code: 1, stderr: expect.stringMatching(message) })
    expect(stderr).not.toContain("Pass-7731")
  }
  expect([folder.exists("started"), await postgres.ask(store, "SELECT COUNT(*) FROM curbcut.runs")]).toEqual([
    false,
    "0",
  ])

  const alone = await folder.curbcut(["run", "--store", store], { CURBCUT_LOG: "json" })
  expect(alone.code).toBe(0)
  expect(
    alone.stderr
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line)),
  ).toMatchObject([
    { event: "run.notice", message: expect.stringContaining("No worker can help") },
    { event: "visit.finished", status: "audited" },
  ])
}, 240_000)
