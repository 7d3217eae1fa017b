import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Schedule from "effect/Schedule"
import { randomUUID } from "node:crypto"
import { now } from "./dialect.ts"
import { HEARTBEAT, lease } from "./lease.ts"
import { isSharedStore, query, type Query, type Store } from "./store.ts"

const RETRY_INTERVAL = 100

/** The locks that the current effect is within. */
const Held = Context.Reference<ReadonlyArray<string>>("curbcut/Held", { defaultValue: () => [] })

/** Takes or renews a lock. One that has not been renewed for a lease is free. */
const take = (run: string, name: string, holder: string): Query<boolean> =>
  query(
    (sql) => sql`
      INSERT INTO locks (run, name, holder, seen_at) VALUES (${run}, ${name}, ${holder}, ${now(sql)})
      ON CONFLICT (run, name) DO UPDATE SET holder = excluded.holder, seen_at = excluded.seen_at
      WHERE locks.holder = excluded.holder OR locks.seen_at < excluded.seen_at - ${lease()} RETURNING 1`,
  ).pipe(Effect.map((rows) => rows.length > 0))

/** Lets one of a run's processes at a time do what has this name. It may be nested. On SQLite a run has one process. */
export const inTurn =
  (run: string, name: string) =>
  <A, E, R>(effect: Effect.Effect<A, E, R>): Effect.Effect<A, E, R | Store> =>
    Effect.gen(function* () {
      const held = yield* Held
      if (held.includes(name) || !(yield* isSharedStore)) return yield* effect
      const holder = randomUUID()
      const taking = take(run, name, holder)
      const renewing = Effect.forever(Effect.delay(taking, HEARTBEAT))
      return yield* Effect.repeat(taking, {
        until: (isTaken) => isTaken,
        schedule: Schedule.spaced(RETRY_INTERVAL),
      }).pipe(
        Effect.andThen(Effect.raceFirst(Effect.provideService(effect, Held, [...held, name]), renewing)),
        Effect.ensuring(query((sql) => sql`DELETE FROM locks WHERE run = ${run} AND holder = ${holder}`)),
      )
    })
