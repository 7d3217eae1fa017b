import { afterEach, beforeEach, expect, test, vi } from "vitest"
import { makePace } from "../../../engine/network/pace.ts"

beforeEach(() => void vi.useFakeTimers({ now: new Date("2030-01-01T00:00:00Z") }))
afterEach(() => void vi.useRealTimers().unstubAllEnvs())

/** When each of `count` turns is given, on a fake clock. */
async function times(pace, count, meanwhile = () => {}) {
  const start = performance.now()
  const take = () => pace.turn(new AbortController().signal).then(() => performance.now() - start)
  const turns = Array.from({ length: count }, take)
  meanwhile()
  await vi.runAllTimersAsync()
  return Promise.all(turns)
}

const quiet = () => makePace(() => {})

test("turns are given at once by default", async () => {
  expect(await times(quiet(), 3)).toEqual([0, 0, 0])
})

test("the lowest limit spaces the turns", async () => {
  const pace = quiet()
  for (const perSecond of [10, 2, 5]) pace.limit(perSecond)
  expect(await times(pace, 3)).toEqual([0, 500, 1000])
})

test.for([
  ["7", 7000],
  [" 300 ", 300_000],
  ["0", 0],
  ["Tue, 01 Jan 2030 00:00:09 GMT", 9000],
  ["Tuesday, 01-Jan-30 00:00:09 GMT", 9000],
  ["Tue Jan  1 00:00:09 2030", 9000],
  ["Mon, 31 Dec 2029 00:00:00 GMT", 0],
  ["soon 1", 1000],
  ["-5", 1000],
  [undefined, 1000],
])("Retry-After %j holds every turn for %i ms", async ([retryAfter, wait]) => {
  vi.stubEnv("TZ", "Asia/Tokyo")
  const pace = quiet()
  expect(pace.hold(retryAfter, 0)).toBe(true)
  expect(await times(pace, 2)).toEqual([wait, wait])
})

test("without Retry-After the wait doubles with each attempt, up to a cap", async () => {
  const pace = quiet()
  const waits = []
  for (const attempt of [0, 1, 2, 40]) {
    pace.hold(undefined, attempt)
    waits.push(...(await times(pace, 1)))
  }
  expect(waits).toEqual([1000, 2000, 4000, 30_000])
})

test("a hold delays the turns that are already waiting, and a shorter one does not undo it", async () => {
  const pace = quiet()
  pace.limit(1)
  const holdTwice = () => ["3", "1"].map((seconds) => pace.hold(seconds, 0))
  expect(await times(pace, 3, holdTwice)).toEqual([0, 3000, 4000])
})

test("a wait of more than five minutes is refused and holds nothing", async () => {
  const pace = quiet()
  expect([pace.hold("301", 0), pace.hold("Wed, 02 Jan 2030 00:00:00 GMT", 0)]).toEqual([false, false])
  expect(await times(pace, 1)).toEqual([0])
})

test("a long wait is told once, and a short one not at all", () => {
  const notices = []
  const pace = makePace((notice) => notices.push(notice))
  for (const retryAfter of ["1", "60", "60", "61"]) pace.hold(retryAfter, 0)
  expect(notices).toEqual(["The site asked for fewer requests: waiting 60 s."])
})

test("an aborted turn rejects, takes no slot and leaves no timer", async () => {
  const pace = quiet()
  pace.limit(1)
  pace.hold("2", 0)
  const stop = new AbortController()
  const turn = pace.turn(stop.signal)
  stop.abort(new Error("stopped"))
  await expect(turn).rejects.toThrow("stopped")
  await expect(pace.turn(stop.signal)).rejects.toThrow("stopped")
  expect(vi.getTimerCount()).toBe(0)
  expect(await times(pace, 1)).toEqual([2000])
})
