import * as Effect from "effect/Effect"
import * as FiberSet from "effect/FiberSet"
import type { Reader, VirtualReader } from "../../../schemas/reader.ts"
import type { Results } from "../../../schemas/results.ts"
import { NotThePage, type Seat } from "../../visit/seat.ts"
import { Wiring, type Readers } from "../wiring.ts"
import { openPage, type Opening } from "./open.ts"

/** One run, held open at its one view for as long as the person stays on its site. */
export interface Sitting {
  readonly opening: Opening
  readonly seat: Seat
  readonly virtual: VirtualReader
  live?: Reader | undefined
  leave(): Promise<void>
}

export interface Services {
  readonly readers: Readers
  /** Starts a run, whose view is given back when the promise of `stay` resolves. */
  readonly run: (opening: Opening, stay: (seat: Seat) => Promise<void>) => Promise<Results>
}

/** The runs end with the scope. */
export const servicesOf = Effect.gen(function* () {
  const { readers } = yield* Wiring
  const runPromise = yield* FiberSet.makeRuntimePromise<Wiring>()
  const run: Services["run"] = (opening, stay) =>
    runPromise(
      openPage(opening, (seat) =>
        Effect.as(
          Effect.promise(() => stay(seat)),
          [],
        ),
      ),
    )
  return { readers, run }
})

export async function sit(opening: Opening, { readers, run }: Services): Promise<Sitting> {
  const seated = Promise.withResolvers<Seat>()
  const left = Promise.withResolvers<void>()
  const ended = run(opening, (seat) => {
    seated.resolve(seat)
    return left.promise
  })
  // Once there is a seat, neither has any effect.
  ended.then(({ views, gaps }) => seated.reject(new NotThePage(views[0]?.reason ?? gaps[0]?.message)), seated.reject)
  const seat = await seated.promise
  const sitting: Sitting = {
    opening,
    seat,
    virtual: await readers.virtual(seat),
    async leave() {
      await sitting.live?.stop()
      left.resolve()
      await ended
    },
  }
  return sitting
}
