import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import * as TestClock from "effect/testing/TestClock"
import { expect, test } from "vitest"
import { readSchedule } from "../../../engine/schedule/read.ts"
import { keepSchedules } from "../../../engine/schedule/scheduler.ts"
import { loadRuns } from "../../../engine/store/history.ts"
import { finishRun, insertRun } from "../../../engine/store/runs.ts"
import { withStore } from "../../../engine/store/store.ts"
import { workspace } from "../../workspace.ts"

const recipe = (cron, rest = {}) =>
  JSON.stringify({ version: 1, site: "https://shop.test", schedule: { cron, ...rest } })
const NEW_YORK = { timeZone: "America/New_York" }
const UNREAD = { fingerprint: "", out: "", formats: [], home: "", noWork: false }
const minute = (time) => new Date(time).toISOString().slice(5, 16)

/** The scheduler and its store on a test clock. A run is a stand-in, which stores itself, takes `minutes` and gives `code`. */
function play(files, start, script) {
  const space = workspace(files)
  const [jobs, said] = [[], []]
  const run = { minutes: 1, code: () => 0 }
  const launch = Effect.fnUntraced(function* (job) {
    const now = yield* Clock.currentTimeMillis
    const id = job.resume ?? minute(now)
    jobs.push(`${minute(now)} ${job.resume ? `resume ${id}` : job.file.slice(space.folder.length + 1)}`)
    const startedAt = new Date(now).toISOString()
    const stored = { id, name: "shop", startedAt, source: { file: job.file }, ...UNREAD }
    if (!job.resume) yield* insertRun({ ...stored, note: job.note })
    yield* Effect.sleep(run.minutes * 60_000)
    const code = run.code(job)
    if (code === 0) yield* finishRun({ id, startedAt, status: "complete" }, "{}")
    return code
  })
  const log = (_file, message) => Effect.sync(() => said.push(message))
  const scheduler = keepSchedules({ files: Object.keys(files).map(space.at), launch, log })
  const begin = Effect.forkChild(
    Effect.tapDefect(scheduler, (defect) => Effect.sync(() => expect.soft(defect).toBeUndefined())),
    { startImmediately: true },
  )
  const until = (time) => TestClock.setTime(Date.parse(`${time}Z`))
  // The clock goes inside the store, whose own timers keep the real time.
  return Effect.gen(function* () {
    yield* until(start)
    yield* Effect.gen(() => script({ space, jobs, said, run, begin, until }))
  }).pipe(Effect.provide(TestClock.layer()), withStore(space.at(".curbcut")), Effect.runPromise)
}

/** Each over the four hours around a change of New York's clocks. */
test.for([
  ["a time that is skipped runs an hour later", "30 2 * * *", "03-14", "07:30", "03-15 02:30:00 EDT"],
  ["a time that comes twice runs once", "30 1 * * *", "11-07", "05:30", "11-08 01:30:00 EST"],
  ["every hour runs in spring", "@hourly", "03-14", "05:00 06:00 07:00 08:00", "03-14 05:00:00 EDT"],
  ["every hour runs in autumn", "@hourly", "11-07", "05:00 06:00 07:00 08:00", "11-07 04:00:00 EST"],
])("%s", ([, cron, day, times, next]) =>
  play({ a: recipe(cron, NEW_YORK) }, `2027-${day}T04:30`, function* ({ jobs, said, begin, until }) {
    yield* begin
    yield* until(`2027-${day}T08:30`)
    expect(jobs).toEqual(times.split(" ").map((time) => `${day}T${time} a`))
    expect(said.at(-1)).toBe(`The next run is at 2027-${next}.`)
  }),
)

test("runs never overlap, and the times that pass meanwhile are caught up once", () =>
  play(
    { a: recipe("*/10 * * * *"), b: recipe("10 0 * * *") },
    "2027-01-01T00:05",
    function* ({ jobs, run, begin, until }) {
      run.minutes = 35
      yield* begin
      yield* until("2027-01-01T00:11")
      run.minutes = 1
      yield* until("2027-01-01T00:55")
      expect(jobs).toEqual(["01-01T00:10 a", "01-01T00:45 b", "01-01T00:46 a", "01-01T00:50 a"])
    },
  ))

test("after days of being stopped, the interrupted run resumes, and one more makes up for the rest", () =>
  play({ a: recipe("0 2 * * *") }, "2027-01-01T01:59", function* ({ jobs, run, begin, until }) {
    run.minutes = 10
    const first = yield* begin
    yield* until("2027-01-01T02:05")
    yield* Fiber.interrupt(first)
    yield* until("2027-01-05T12:00")
    yield* begin
    yield* until("2027-01-05T13:00")
    expect(jobs).toEqual(["01-01T02:00 a", "01-05T12:00 resume 01-01T02:00", "01-05T12:10 a"])
    expect((yield* loadRuns)[0].note).toBe("scheduled for 2027-01-05T02:00:00Z")
  }))

test("a run that cannot be resumed starts afresh, and one that keeps being killed is given up", () =>
  play({ a: recipe("0 2 * * *") }, "2027-01-01T01:59", function* ({ jobs, said, run, begin, until }) {
    run.code = () => (jobs.length === 2 ? 1 : undefined)
    yield* begin
    yield* until("2027-01-01T03:00")
    expect(jobs.map((job) => job.slice(12))).toEqual(["a", "resume 01-01T02:00", "a", "resume 01-01T02:02"])
    expect(said.slice(-2)).toEqual([
      expect.stringContaining("Giving up"),
      "The next run is at 2027-01-02 02:00:00 UTC.",
    ])
  }))

test("a broken recipe stops no other and is caught up once mended, and an edited schedule counts from the edit", () =>
  play(
    { a: recipe("@hourly"), b: recipe("30 * * * *") },
    "2027-01-01T00:45",
    function* ({ space, jobs, said, begin, until }) {
      yield* begin
      yield* until("2027-01-01T00:50")
      space.write("a", "version: [")
      yield* until("2027-01-01T02:15")
      space.write("a", recipe("@hourly"))
      space.write("b", recipe("0,45 * * * *"))
      yield* until("2027-01-01T02:50")
      expect(jobs).toEqual(["01-01T01:30 b", "01-01T02:16 a", "01-01T02:45 b"])
      expect(said.filter((message) => message.includes("left out"))).toHaveLength(1)
    },
  ))

test("the newest scheduled runs are kept, with every run that was made by hand", () =>
  play({ a: recipe("*/10 * * * *", { keep: 2 }) }, "2027-01-01T00:05", function* ({ space, begin, until }) {
    const source = { file: space.at("a") }
    yield* insertRun({ id: "by hand", name: "shop", startedAt: "2026", source, ...UNREAD })
    yield* begin
    yield* until("2027-01-01T00:45")
    expect((yield* loadRuns).map(({ id }) => id)).toEqual(["01-01T00:40", "01-01T00:30", "by hand"])
  }))

test.for([
  [recipe("61 * * * *"), "between 0 and 59"],
  [recipe("0 0 31 2 *"), "names no time"],
  [recipe("nightly"), "minute, hour, day, month and weekday"],
  [recipe("@daily", { timeZone: "Europe/Lndon" }), "IANA name"],
  [recipe(undefined, NEW_YORK), "cron"],
  ["version: 1", "has no schedule"],
])("%s is refused", async ([text, expected]) => {
  const error = await Effect.runPromise(Effect.flip(readSchedule(workspace({ a: text }).at("a"))))
  expect(error.message).toContain(expected)
})
