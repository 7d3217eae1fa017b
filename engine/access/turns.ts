import * as Effect from "effect/Effect"
import * as Scope from "effect/Scope"
import * as Semaphore from "effect/Semaphore"

const EVERYONE = 1_000_000

type Around = <A, E, R>(effect: Effect.Effect<A, E, R>) => Effect.Effect<A, E, R>

/** A lock that many may share. One who waits to have it alone is not overtaken. */
export function makeTurns(): (isAlone: () => boolean) => Around {
  const entrance = Semaphore.makeUnsafe(1)
  const room = Semaphore.makeUnsafe(EVERYONE)
  return (isAlone) => (effect) =>
    Effect.scopedWith((scope) => {
      const enter = Effect.suspend(() => room.takeScoped(isAlone() ? EVERYONE : 1))
      return Effect.andThen(entrance.withPermit(Effect.provideService(enter, Scope.Scope, scope)), effect)
    })
}
