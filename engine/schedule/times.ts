import * as Cron from "effect/Cron"
import * as Result from "effect/Result"
import type { Schedule } from "../recipe/recipe.ts"

// When a schedule is due. Times are milliseconds since 1970.

type Timing = Pick<Schedule, "cron" | "timeZone">

const NICKNAMES: Readonly<Record<string, string>> = {
  "@hourly": "0 * * * *",
  "@daily": "0 0 * * *",
  "@weekly": "0 0 * * 0",
  "@monthly": "0 0 1 * *",
}

/** When the clocks go back, a time of day counts once, while a schedule for every hour keeps its rhythm. */
function cronOf({ cron, timeZone }: Timing): Cron.Cron {
  const parsed = Result.getOrThrow(Cron.parse(NICKNAMES[cron] ?? cron, timeZone))
  const isEveryHour = parsed.hours.size % 24 === 0
  return isEveryHour ? Cron.parseUnsafe(NICKNAMES[cron] ?? cron, timeZone, { onDstOverlap: "both" }) : parsed
}

/** The first time after `time`. It throws for an expression that is malformed, or that names no day there is. */
export const nextTime = (timing: Timing, time: number): number => Cron.next(cronOf(timing), time).getTime()

/** The last time at or before `time`. */
export const lastTime = (timing: Timing, time: number): number =>
  Cron.prev(cronOf(timing), (Math.floor(time / 1000) + 1) * 1000).getTime()

export function nextTimes(timing: Timing, time: number, count: number): Array<number> {
  if (count === 0) return []
  const next = nextTime(timing, time)
  return [next, ...nextTimes(timing, next, count - 1)]
}

/** Such as `2026-03-29 02:00:00 GMT+1`. The offset tells apart the two times that share a reading in autumn. */
export function localTime(time: number, timeZone: string): string {
  // Swedish writes dates and times as ISO 8601 does.
  const reading = new Date(time).toLocaleString("sv-SE", { timeZone })
  const parts = new Intl.DateTimeFormat("en", { timeZone, timeZoneName: "short" }).formatToParts(time)
  return `${reading} ${parts.find(({ type }) => type === "timeZoneName")?.value ?? timeZone}`
}
