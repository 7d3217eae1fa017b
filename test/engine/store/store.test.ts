import { randomBytes } from "node:crypto"
import * as Deferred from "effect/Deferred"
import * as Effect from "effect/Effect"
import { afterAll, beforeAll, describe, expect, test } from "vitest"
import { dropAnswersBefore, recallAnswer, saveAnswer } from "../../../engine/store/answers.ts"
import { loadEvidence, loadFiles } from "../../../engine/store/evidence.ts"
import { deleteRun, loadResults, loadRuns, loadSummaries, shrinkStore } from "../../../engine/store/history.ts"
import { inTurn } from "../../../engine/store/locks.ts"
import { holdTurns, takeTurn } from "../../../engine/store/paces.ts"
import { loadPages, savePages } from "../../../engine/store/pages.ts"
import * as Runs from "../../../engine/store/runs.ts"
import { loadRunsOfFiles, loadStandings, saveStanding } from "../../../engine/store/schedules.ts"
import * as Sharing from "../../../engine/store/sharing.ts"
import * as Spending from "../../../engine/store/spending.ts"
import { query, transaction, withStore } from "../../../engine/store/store.ts"
import * as Visits from "../../../engine/store/visits.ts"
import { startPostgres, STORE_PASSWORD } from "../../postgres.ts"
import { workspace } from "../../workspace.ts"

let postgres
beforeAll(async () => void (postgres = await startPostgres()))
afterAll(() => postgres.stop())

const STORED = {
  id: "one",
  name: "shop",
  startedAt: "2030-01-01T00:00:00.000Z",
  source: { file: "/audit/shop.yaml" },
  fingerprint: "print",
  out: "/audit/out",
  formats: ["sarif"],
  owner: "1 1 here",
  home: "/audit/.curbcut",
  noWork: true,
}
const taskOf = (id) => ({ id, page: id, user: "", device: "desktop", address: `/${id}`, isNamed: true })

/** A visit whose look at one defect is told from another's by `mark`. */
const visited = (mark, status = "audited") => ({
  record: { views: [{ id: `${mark} \u0000 ü 😀`, status }], defects: [], versions: {} },
  leads: { links: [] },
  files: [],
  exhibits: [{ defect: "pale", evidence: { view: mark }, files: [{ name: `${mark}.jpg`, bytes: Buffer.from(mark) }] }],
})

const inStore = (location, steps) => Effect.runPromise(withStore(location)(Effect.gen(steps)))

describe.each([
  ["SQLite", async () => workspace().at(".curbcut")],
  ["PostgreSQL", () => postgres.database()],
])("on %s", (_, empty) => {
  const withRun = async (steps) =>
    inStore(await empty(), function* () {
      yield* Runs.insertRun(STORED)
      yield* Effect.gen(steps)
    })

  test("a run comes back as it was stored, and only its owner can touch it or give it up", () =>
    withRun(function* () {
      yield* Runs.saveRemarks("one", { gaps: [], notices: [{ message: "Slow." }] })
      yield* Runs.disown("one", "another")
      expect(yield* Runs.latestUnfinishedRun(STORED.home)).toMatchObject({ ...STORED, remarks: { gaps: [] } })
      expect([yield* Runs.touchRun("one", "another"), yield* Runs.touchRun("one", STORED.owner)]).toEqual([false, true])
      expect(yield* Runs.latestUnfinishedRun(STORED.home, "other")).toBeUndefined()
    }))

  test("pages are replaced by id, and come back in one order", () =>
    withRun(function* () {
      const pages = Array.from({ length: 450 }, (_, index) => ({ id: String(1449 - index), depth: 1 }))
      yield* savePages("one", pages)
      yield* savePages("one", [{ id: "1000", depth: 0 }])
      expect(yield* loadPages("one")).toEqual([{ id: "1000", depth: 0 }, ...pages.toReversed().slice(1)])
    }))

  test("tasks are taken in order, a visit counts once, and a defect keeps one look with its own picture", () =>
    withRun(function* () {
      yield* transaction(Visits.enqueue("one", 1, ["b", "a", "c"].map(taskOf)))
      const queue = yield* Visits.queueOf("one")
      expect(yield* Effect.replicateEffect(queue.take(Effect.succeed), 3)).toEqual(["b", "a", "c"].map(taskOf))

      expect(yield* Visits.saveVisit("one", "a", visited("first"))).toBe(true)
      expect(yield* Visits.saveVisit("one", "a", visited("late", "failed"))).toBe(false)
      expect(yield* Visits.saveVisit("one", "b", visited("second", "partial"))).toBe(true)
      expect(yield* Visits.countVisits("one")).toEqual({ done: 2, total: 3, troubled: 1 })
      expect([yield* Visits.isQueued("one", "a"), yield* Visits.hasQueued("one")]).toEqual([false, true])
      expect((yield* Visits.pagesOfRound("one", 1)).sort()).toEqual(["a", "b", "c"])
      expect([...(yield* loadEvidence("one"))]).toEqual([["pale", { view: "first" }]])
      const files = [...(yield* loadFiles("one"))].map(([name, bytes]) => [name, Buffer.from(bytes).toString()])
      expect(files).toEqual([["first.jpg", "first"]])
    }))

  test("a transaction that fails leaves nothing, in the queue either", () =>
    withRun(function* () {
      yield* Effect.flip(transaction(Effect.andThen(Visits.enqueue("one", 1, [taskOf("a")]), Effect.fail("no"))))
      expect([yield* Visits.hasQueued("one"), yield* query((sql) => sql`SELECT 1 FROM queue`)]).toEqual([false, []])
    }))

  test("a finished run keeps results of any size in place of its checkpoints, and deleting it leaves no row", () =>
    withRun(function* () {
      yield* Visits.enqueue("one", 1, [taskOf("a")])
      yield* Visits.saveVisit("one", "a", visited("first"))
      yield* Sharing.saveOrder("one", {})
      yield* Sharing.noteWorker("one", "worker")
      yield* Runs.countFailedLogins("one", "", 1)
      // Past the 16 MiB that the PostgreSQL client takes by default.
      const noise = randomBytes(17 * 2 ** 20).toString("base64")
      yield* Runs.finishRun({ id: "one" }, JSON.stringify({ noise }))
      expect((yield* loadResults("one")).noise === noise).toBe(true)
      expect(yield* loadSummaries("shop", "2031", 5)).toEqual([{ id: "one" }])
      expect(yield* loadRuns).toMatchObject([{ id: "one", owner: undefined }])
      expect([yield* Visits.saveVisit("one", "a", visited("late")), (yield* loadFiles("one")).size]).toEqual([false, 1])

      yield* Effect.andThen(transaction(deleteRun("one")), shrinkStore)
      for (const table of "runs results visits evidence files orders workers logins queue".split(" "))
        expect(yield* query((sql) => sql`SELECT COUNT(*) AS count FROM ${sql(table)}`), table).toEqual([{ count: 0 }])
    }))

  test("a turn is given once in each gap, and a hold only ever grows", () =>
    withRun(function* () {
      yield* Sharing.saveOrder("one", {})
      expect(yield* takeTurn("one", 0)).toBe(0)
      const waits = yield* Effect.replicateEffect(takeTurn("one", 60_000), 4, { concurrency: 4 })
      expect(waits.filter((wait) => wait === 0)).toHaveLength(1)
      yield* Effect.andThen(holdTurns("one", 600_000), holdTurns("one", 1))
      expect(yield* takeTurn("one", 0)).toBeGreaterThan(400_000)
    }))

  test("a run is open to workers while it has an order, an owner and work, and the first browser is its browser", () =>
    withRun(function* () {
      yield* Visits.enqueue("one", 1, [taskOf("a")])
      expect(yield* Sharing.openRuns).toEqual([])
      yield* Sharing.saveOrder("one", { curbcut: "1" })
      expect(yield* Sharing.openRuns).toEqual([{ id: "one", hasWaiting: true }])
      yield* Effect.andThen(Sharing.noteWorker("one", "a"), Sharing.noteWorker("one", "b", "Too old."))
      expect((yield* Sharing.workersOf("one")).map(({ refusal }) => refusal)).toEqual([null, "Too old."])
      const agreed = yield* Effect.forEach([null, "140", "141"], (version) => Sharing.agreeOnBrowser("one", version))
      expect(agreed).toEqual([undefined, "140", "140"])
      yield* Runs.disown("one", STORED.owner)
      expect(yield* Sharing.openRuns).toEqual([])
    }))

  test("a model's answer is kept while it is asked for, and a schedule's standing is replaced", () =>
    withRun(function* () {
      for (const id of ["used", "unused"]) yield* saveAnswer(id, "{}", "2030-01-01")
      yield* Effect.andThen(recallAnswer("used", "2030-03-01"), dropAnswersBefore("2030-02-01"))
      expect([yield* recallAnswer("used", "2030-03-01"), yield* recallAnswer("unused", "2030-03-01")]).toEqual([
        "{}",
        undefined,
      ])

      for (const tries of [1, 2]) yield* saveStanding({ file: STORED.source.file, tries })
      expect([yield* loadStandings, yield* loadRunsOfFiles]).toMatchObject([
        [{ tries: 2 }],
        [{ file: STORED.source.file }],
      ])
    }))

  test("of many who reserve model calls at once, no more get them than the day's cap has", () =>
    withRun(function* () {
      const caps = { perRun: {}, perDay: { calls: 25, tokens: 1000 } }
      const account = (id) => ({ id, run: "one", holder: id, day: "2030-01-01", step: "persona", model: "local" })
      const ids = ["a", "b", "c", "d", "e", "f"]
      const shortages = yield* Effect.forEach(ids, (id) => Spending.reserveCalls(account(id), caps, 10), {
        concurrency: 6,
      })
      const granted = ids.filter((_, index) => shortages[index] === undefined)
      expect(granted).toHaveLength(2)
      expect(yield* Spending.openCall(account(granted[0]), caps, 500)).toBeUndefined()
      yield* Spending.closeCall(granted[0], 500, 30, 12)
      yield* Effect.all([Spending.releaseHolder("one", granted[1]), Spending.dropSpendingBefore("2031-01-01")])
      expect(yield* Spending.spendingOf("one")).toMatchObject([{ calls: 1, inputTokens: 30, outputTokens: 12 }])
    }))
})

test("many processes may find a database empty at once, and an application's own tables are left alone", async () => {
  const address = await postgres.database()
  await postgres.ask(address, "CREATE TABLE migrations (own TEXT); CREATE TABLE runs (own TEXT)")
  const opening = () => Effect.runPromise(withStore(address)(loadRuns))
  expect(await Promise.all(Array.from({ length: 6 }, opening))).toEqual(Array(6).fill([]))
})

test("one at a time holds a turn, which may be nested, and that of a dead holder lapses", async () => {
  const address = await postgres.database()
  await inStore(address, function* () {
    yield* query((sql) => sql`INSERT INTO locks VALUES ('one', 'login', 'dead', 0)`)
    const events = []
    const note = (event) => Effect.sync(() => events.push(event))
    const hold = Effect.all([note("in"), Effect.sleep(30), inTurn("one", "login")(note("out"))])
    yield* Effect.replicateEffect(inTurn("one", "login")(hold), 3, { concurrency: 3 })
    expect(events).toEqual(["in", "out", "in", "out", "in", "out"])
  })
})

test("a transaction that a crash of PostgreSQL cuts short is done again, whole and once", async () => {
  await inStore(await postgres.database(), function* () {
    const restarted = yield* Deferred.make()
    const restartOnce = Effect.promise(() => postgres.crash().then(postgres.start)).pipe(
      Effect.when(Deferred.succeed(restarted, undefined)),
    )
    const count = Runs.countFailedLogins("one", "", 1)
    expect(yield* transaction(Effect.all([count, restartOnce, count]))).toMatchObject([1, {}, 2])
  })
})

test("a store that cannot be opened says why, and never shows the password", async () => {
  const faultOf = (address) =>
    Effect.runPromise(Effect.flip(withStore(address)(loadRuns))).then(({ message }) => message)
  const good = postgres.addressOf("postgres")
  const messages = await Promise.all(
    [good.replace("-7731", "-7731x"), postgres.addressOf("missing"), `${good}?sslmode=odd`].map(faultOf),
  )
  await postgres.crash()
  messages.push(await faultOf(`${good}?password=${STORE_PASSWORD}`))
  await postgres.start()
  expect(messages).toEqual(
    [/authentication failed.*PGPASSWORD/, /Create the database/, /sslmode/, /ECONNREFUSED.*can be reached/].map(
      (pattern) => expect.stringMatching(pattern),
    ),
  )
  expect(messages.join()).not.toContain(STORE_PASSWORD)
})
