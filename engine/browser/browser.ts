import * as Context from "effect/Context"
import * as Data from "effect/Data"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import type * as Scope from "effect/Scope"
import * as Semaphore from "effect/Semaphore"
import type { Browser as Chromium } from "playwright"
import { messageOf, type CurbcutError } from "../errors.ts"
import { Lane, type TabOrder } from "./lane.ts"
import { launch, type BrowserWindow } from "./launch.ts"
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

const discard = (lane: Lane): Effect.Effect<void> =>
  attempt(() => lane.close()).pipe(Effect.interruptible, Effect.timeout(CLEAN_DEADLINE), Effect.ignore)

export const makeBrowser: (
  proxy: string,
  window?: BrowserWindow,
) => Effect.Effect<Browser["Service"], never, Scope.Scope> = Effect.fnUntraced(function* (proxy, window) {
  let running: Chromium | undefined
  const idle: Array<Lane> = []
  const launching = yield* Semaphore.make(1)
  const close = attempt(async () => running?.close()).pipe(Effect.ignore)
  yield* Effect.addFinalizer(() => launching.withPermit(close))

  const chromium = launching.withPermit(
    Effect.gen(function* () {
      if (running?.isConnected()) return running
      // Closing a browser that has crashed removes its temporary profile.
      yield* close
      running = yield* launch(proxy, window)
      return running
    }).pipe(Effect.uninterruptible),
  )

  const putBack = Effect.fnUntraced(function* (lane: Lane) {
    yield* attempt(() => lane.clean()).pipe(Effect.interruptible, Effect.timeout(CLEAN_DEADLINE))
    if (idle.push(lane) > MOST_IDLE) yield* discard(idle.shift() as Lane)
  })

  const inTime = <A>(act: () => Promise<A>): Effect.Effect<A, BrowserFault> =>
    Effect.timeoutOrElse(attempt(act), {
      duration: OPEN_DEADLINE,
      orElse: () => Effect.fail(new BrowserFault({ message: "it opened no tab in time" })),
    })

  const tab = Effect.fnUntraced(function* (order: TabOrder) {
    const browser = yield* chromium
    const at = idle.findLastIndex((each) => each.serves(order))
    const lane = at >= 0 ? (idle.splice(at, 1)[0] as Lane) : yield* inTime(() => Lane.open(browser, order))
    yield* Effect.addFinalizer((exit) =>
      Exit.hasInterrupts(exit) || lane.visits >= VISITS_A_LANE
        ? discard(lane)
        : Effect.catch(putBack(lane), () => discard(lane)),
    )
    return yield* inTime(() => lane.tab(order.login))
  })

  return Browser.of({ version: Effect.map(chromium, (browser) => browser.version()), tab })
})
