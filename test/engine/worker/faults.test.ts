import { expect, test } from "vitest"
import { AXE, PAGES, project, verdictOf, wood } from "../../faults/runs.ts"
import { gate, SHORT_LEASE, startWorker, submit, until, usePostgres } from "./fleet.ts"

const postgres = usePostgres()

const finished = (...workers) => workers.flatMap((worker) => worker.entries("visit.finished"))

test("a killed worker, a frozen one, a killed submitter and a crash of PostgreSQL lose nothing and count nothing twice", async () => {
  let onLoad = async () => {}
  const site = await wood((request) => onLoad(request))
  const alone = project(site)
  expect((await alone.curbcut()).code).toBe(2)
  const store = await postgres.database()
  const folder = project(site, undefined, { concurrency: 1, viewTimeout: "5m" })

  // Each load waits for the test, so each fault falls in the middle of a visit.
  const loads = []
  onLoad = ({ path }) => loads[loads.push({ path, ...gate() }) - 1].passed
  const load = (index) => until(() => loads[index])

  const killed = startWorker(store, { env: SHORT_LEASE })
  const submitter = submit(folder, store)
  await load(0)
  killed.child.kill("SIGKILL")

  const frozen = startWorker(store, { env: SHORT_LEASE })
  const frozenLoad = await load(1)
  frozen.child.kill("SIGSTOP")
  frozenLoad.open()
  submitter.child.kill("SIGKILL")
  await submitter.done

  const survivor = startWorker(store, { env: SHORT_LEASE })
  const duringCrash = await load(2)
  await postgres.crash()
  duringCrash.open()
  await until(() => survivor.entries("store.waiting").length > 0)
  onLoad = async () => {}
  await postgres.start()
  await until(() => finished(survivor).length === PAGES.length)

  // The run is over but for its submitter, and a worker would leave it at once. It is kept open by hand.
  await postgres.ask(store, "UPDATE curbcut.runs SET seen_at = seen_at + 1e9")
  frozen.child.kill("SIGCONT")
  await until(() => frozen.entries("visit.dropped").length > 0)

  // The folder remembers its store, but not the password.
  expect(await folder.curbcut(["resume"])).toMatchObject({ code: 1, stderr: expect.stringContaining("PGPASSWORD") })
  expect((await folder.curbcut(["resume"], { PGPASSWORD: new URL(store).password })).code).toBe(2)
  expect(verdictOf(folder.results())).toEqual(verdictOf(alone.results()))
  expect(folder.list("out/evidence")).toEqual(alone.list("out/evidence"))
  const kept = finished(killed, frozen, survivor).map(({ url }) => new URL(url).pathname)
  expect(kept.sort()).toEqual(["/", ...PAGES])
}, 240_000)

test("a page that kills every worker fails alone, while the submitter waits out a crash of PostgreSQL", async () => {
  const store = await postgres.database()
  let worker = startWorker(store, { env: SHORT_LEASE })
  let deaths = 0
  const firstDeath = gate()
  const site = await wood(async ({ path }) => {
    // The other pages are in flight when the first worker dies.
    if (path !== "/birch") return firstDeath.passed
    if (deaths === 0) await until(() => PAGES.every((each) => site.loads(each).length > 0))
    worker.child.kill("SIGKILL")
    await worker.done
    firstDeath.open()
    if (++deaths === 1) await postgres.crash().then(postgres.start)
    worker = startWorker(store, { env: SHORT_LEASE })
  })
  const folder = project(site, [{ pages: PAGES }, AXE, { gate: { failOn: "none" } }], { concurrency: 4 })
  expect((await submit(folder, store).done).code).toBe(3)
  const { paths, view } = folder.results()
  expect([deaths, paths(), paths("failed")]).toEqual([3, ["/ash", "/cedar", "/elm"], ["/birch"]])
  expect(view("/birch").reason).toContain("died 3 times")
}, 240_000)

test("a worker may start before PostgreSQL does, and one that is stopped hands its visit back at once", async () => {
  const store = await postgres.database()
  await postgres.crash()
  // With an hour's lease, only an orderly stop can free the visit.
  const env = { CURBCUT_LEASE: "3600" }
  const early = startWorker(store, { env })
  await until(() => early.entries("store.waiting").length > 0)
  await postgres.start()

  const answer = gate()
  const site = await wood(() => answer.passed)
  const folder = project(site, [{ pages: ["/ash"] }, AXE])
  const submitter = submit(folder, store)
  await until(() => site.loads("/ash").length > 0)
  early.child.kill("SIGTERM")
  await early.done
  expect(early.entries().at(-1)).toMatchObject({ event: "worker.stopped" })
  await until(() => submitter.said().includes("No worker is at work"))

  answer.open()
  submitter.child.kill("SIGINT")
  await submitter.done
  expect((await folder.curbcut(["resume", "--store", store, "--work"], env)).code).toBe(2)
  expect(folder.results().paths()).toEqual(["/ash"])
})
