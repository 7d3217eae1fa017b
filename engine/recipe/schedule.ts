import { DEFAULT_KEEP } from "../../schemas/recipe.ts"
import { messageOf } from "../errors.ts"
import { nextTime } from "../schedule/times.ts"
import type { Report } from "./problems.ts"
import type { Schedule } from "./recipe.ts"
import { dataOf, isText, show, valueAt, type Value } from "./value.ts"

const ADVICE = 'Give the minute, hour, day, month and weekday, such as "30 2 * * 1-5".'

function isTimeZone(timeZone: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat("en", { timeZone }))
  } catch {
    return false
  }
}

/** Tries the `schedule` that the schema has passed. */
export function resolveSchedule(settings: Value, report: Report): Schedule | undefined {
  const given = valueAt(settings, ["schedule"])
  if (given === undefined) return undefined
  const expression = valueAt(given, ["cron"]) ?? given
  if (!isText(expression)) return undefined
  const { timeZone = "UTC", keep = DEFAULT_KEEP } = isText(given) ? {} : (dataOf(given) as Partial<Schedule>)
  const schedule = { cron: expression.content.trim(), timeZone: timeZone.trim(), keep }

  const zone = valueAt(given, ["timeZone"])
  if (zone && !isTimeZone(schedule.timeZone)) {
    report(`schedule.timeZone takes an IANA name, such as Europe/London or UTC, not ${show(zone)}.`, zone.place)
    return undefined
  }
  try {
    nextTime(schedule, Date.now())
    return schedule
  } catch (error) {
    report(`The schedule ${show(expression)} names no time: ${messageOf(error)}. ${ADVICE}`, expression.place)
    return undefined
  }
}
