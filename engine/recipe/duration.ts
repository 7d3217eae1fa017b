import type { Report } from "./problems.ts"
import { isText, type Value } from "./value.ts"

const MILLISECONDS: Readonly<Record<string, number>> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000 }
const LONGEST = 24 * 3_600_000

/** `NaN` for what the schema has refused. */
export function millisecondsOf(setting: string, duration: Value | undefined, report: Report): number {
  const [, amount, unit = ""] = /^([\d.]+)(\w+)$/.exec(duration && isText(duration) ? duration.content : "") ?? []
  const milliseconds = Math.round(Number(amount) * (MILLISECONDS[unit] ?? NaN))
  if (milliseconds < 1 || milliseconds > LONGEST) report(`${setting} must be from 1ms to 24h.`, duration?.place)
  return milliseconds
}
