import * as Context from "effect/Context"
import * as Data from "effect/Data"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import type * as Scope from "effect/Scope"
import type { Browser as Chromium } from "playwright"
import { messageOf, type CurbcutError } from "../errors.ts"
import { makeChromium } from "./chromium.ts"
import { Lane, type TabOrder } from "./lane.ts"
import type { BrowserWindow } from "./launch.ts"
import type { Tab } from "./tab.ts"

/** The browser or a tab broke. Another try gets a new one. */
export class BrowserFault extends Data.TaggedError("BrowserFault")<{ readonly message: string }> {}

/** A renderer's memory creeps up over many pages, so a lane is replaced after this many. */
const VISITS_A_LANE = 150
/** Each device and user needs lanes of its own. Past this many, the one that has waited longest is closed. */
const MOST_IDLE = 8
const OPEN_DEADLINE = "30 seconds"
const CLEAN_DEADLINE = "5 seconds"

export class Browser extends Context.Service<
  Browser,
  {
    /** Starts the browser if need be. */
    readonly version: Effect.Effect<string, CurbcutError>
    /** A blank tab with nothing stored but the login, until the scope closes. */
    tab(order: TabOrder): Effect.Effect<Tab, BrowserFault | CurbcutError, Scope.Scope>
  }
>()("curbcut/Browser") {}

const attempt = <A>(act: () => Promise<A>): Effect.Effect<A, BrowserFault> =>
  Effect.tryPromise({ try: act, catch: (error) => new BrowserFault({ message: messageOf(error) }) })

export const discard = (lane: Lane): Effect.Effect<void> =>
  attempt(() => lane.close()).pipe(Effect.interruptible, Effect.timeout(CLEAN_DEADLINE), Effect.ignore)

/** A lane that cannot be emptied is closed. */
export const emptyForAnotherRun = (lane: Lane): Effect.Effect<boolean> =>
  attempt(() => lane.empty()).pipe(
    Effect.timeout(CLEAN_DEADLINE),
    Effect.as(true),
    Effect.catch(() => Effect.as(discard(lane), false)),
  )

/** Where a run's lanes come from: a browser of its own, or a warm one. */
export interface Host {
  readonly running: Effect.Effect<Chromium, CurbcutError>
  readonly open: (browser: Chromium, order: TabOrder) => Promise<Lane>
  /** Is given the lanes that are left when the run needs the browser no more. */
  readonly takeBack: (lanes: ReadonlyArray<Lane>) => Effect.Effect<void>
}

/** A browser of the run's own, whose lanes end with it. */
export const makeBrowser = (
  proxy: string,
  window?: BrowserWindow,
): Effect.Effect<Browser["Service"], never, Scope.Scope> =>
  Effect.flatMap(makeChromium(proxy, window), ({ running }) =>
    browserOn({ running, open: (browser, order) => Lane.open(browser, order), takeBack: () => Effect.void }),
  )

export const browserOn: (host: Host) => Effect.Effect<Browser["Service"], never, Scope.Scope> = Effect.fnUntraced(
  function* (host) {
    const idle: Array<Lane> = []
    yield* Effect.addFinalizer(() => host.takeBack(idle.splice(0)))

    const putBack = Effect.fnUntraced(function* (lane: Lane) {
      yield* attempt(() => lane.clean()).pipe(Effect.interruptible, Effect.timeout(CLEAN_DEADLINE))
      if (idle.push(lane) > MOST_IDLE) yield* discard(idle.shift() as Lane)
    })

    /** A lane that opens after the wait for it has ended is closed, since a warm browser would keep it for ever. */
    const openLane = (browser: Chromium, order: TabOrder): Effect.Effect<Lane, BrowserFault> => {
      const opening = host.open(browser, order)
      const closeLate = Effect.sync(() => void opening.then((lane) => lane.close()).catch(() => {}))
      return Effect.onError(
        inTime(() => opening),
        () => closeLate,
      )
    }

    const inTime = <A>(act: () => Promise<A>): Effect.Effect<A, BrowserFault> =>
      Effect.timeoutOrElse(attempt(act), {
        duration: OPEN_DEADLINE,
        orElse: () => Effect.fail(new BrowserFault({ message: "it opened no tab in time" })),
      })

    const tab = Effect.fnUntraced(function* (order: TabOrder) {
      const browser = yield* host.running
      const at = idle.findLastIndex((each) => each.serves(order))
      const lane = at >= 0 ? (idle.splice(at, 1)[0] as Lane) : yield* openLane(browser, order)
      yield* Effect.addFinalizer((exit) =>
        Exit.hasInterrupts(exit) || lane.visits >= VISITS_A_LANE
          ? discard(lane)
          : Effect.catch(putBack(lane), () => discard(lane)),
      )
      return yield* inTime(() => lane.tab(order.login))
    })

    return Browser.of({ version: Effect.map(host.running, (browser) => browser.version()), tab })
  },
)
