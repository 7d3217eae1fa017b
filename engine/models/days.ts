import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"

/** As YYYY-MM-DD, in UTC, so that workers in all time zones agree on it. */
export const daysAgo = (days: number): Effect.Effect<string> =>
  Effect.map(Clock.currentTimeMillis, (now) => new Date(now - days * 24 * 3_600_000).toISOString().slice(0, 10))

export const today: Effect.Effect<string> = daysAgo(0)
