import net from "node:net"
import * as Context from "effect/Context"
import type * as Duration from "effect/Duration"
import * as Effect from "effect/Effect"
import * as FiberHandle from "effect/FiberHandle"
import type * as Scope from "effect/Scope"
import type { CurbcutError } from "../errors.ts"
import { LastPorts, listenOnLoopback } from "../network/loopback.ts"
import { discard, emptyForAnotherRun, type Host } from "./browser.ts"
import { makeChromium } from "./chromium.ts"
import { Lane, type TabOrder } from "./lane.ts"

// A browser that a long-lived process lends to many runs. Each context goes through the gateway of its own run, so each
// run has its own guard. What outlives a run is the process, and a few emptied lanes whose scripts stay compiled.

/** Each holds a renderer. */
const MOST_KEPT = 3
const IDLE = "10 minutes"

/** A host for the run whose gateway is `proxy`. It shares lanes only with runs that have the same `checks`. */
type Lend = (proxy: string, checks: string) => Effect.Effect<Host, never, Scope.Scope>

export const WarmHost = Context.Reference<Lend | undefined>("curbcut/WarmHost", { defaultValue: () => undefined })

/** Has a run, such as `startRun(...)`, use the warm browser. Several may do so at once. */
export type Warmly = <A, E, R>(run: Effect.Effect<A, E, R>) => Effect.Effect<A, E, R>

interface Kept {
  readonly key: string
  readonly lane: Lane
  /** Whether it could be emptied. That goes on while its run is judged. */
  readonly isReady: Promise<boolean>
}

/** The browser starts with the first run, and ends with the scope, or when no run has used it for `idle`. */
export const keepBrowserWarm: (idle?: Duration.Input) => Effect.Effect<Warmly, CurbcutError, Scope.Scope> =
  Effect.fnUntraced(function* (idle = IDLE) {
    const deadEnd = net.createServer((client) => client.destroy())
    const chromium = yield* makeChromium(`socks5://${yield* listenOnLoopback(deadEnd, "for the idle browser")}`)
    const cooling = yield* FiberHandle.make()
    const kept: Array<Kept> = []
    let runs = 0

    const coolDown = Effect.suspend(() => {
      kept.length = 0
      return Effect.uninterruptible(chromium.close)
    }).pipe(Effect.delay(idle))
    const enter = Effect.suspend(() => (runs++, FiberHandle.clear(cooling)))
    const leave = Effect.suspend(() => (--runs === 0 ? FiberHandle.run(cooling, coolDown) : Effect.void))

    const lend: Lend = Effect.fnUntraced(function* (proxy, checks) {
      yield* Effect.acquireRelease(enter, () => leave)
      const keyOf = ({ device, rules }: TabOrder): string => JSON.stringify([proxy, checks, device, rules.origin])

      const open: Host["open"] = async (browser, order) => {
        const at = Lane.isAnonymous(order) ? kept.findIndex(({ key }) => key === keyOf(order)) : -1
        const [{ lane, isReady } = {}] = at >= 0 ? kept.splice(at, 1) : []
        return lane && (await isReady) && lane.takeOn(order) ? lane : Lane.open(browser, order, proxy)
      }

      const takeBack: Host["takeBack"] = Effect.fnUntraced(function* (lanes) {
        const spent = lanes.filter((lane) => !lane.isFitForAnotherRun)
        for (const lane of lanes.filter((each) => each.isFitForAnotherRun)) {
          kept.push({ key: keyOf(lane.order), lane, isReady: Effect.runPromise(emptyForAnotherRun(lane)) })
        }
        const oldest = kept.splice(0, Math.max(0, kept.length - MOST_KEPT)).map(({ lane }) => lane)
        yield* Effect.forEach([...spent, ...oldest], discard, { concurrency: "unbounded" })
      })
      return { running: chromium.running, open, takeBack }
    })

    // A kept lane is bound to its gateway's port, and to the port on which its folder was served.
    const ports = new Map<string, number>()
    return (run) => run.pipe(Effect.provideService(WarmHost, lend), Effect.provideService(LastPorts, ports))
  })
