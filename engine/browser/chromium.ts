import * as Effect from "effect/Effect"
import * as Semaphore from "effect/Semaphore"
import type { Browser } from "playwright"
import type { CurbcutError } from "../errors.ts"
import { launch, type BrowserWindow } from "./launch.ts"

export interface Chromium {
  /** Starts the browser if there is none, or if it has crashed. */
  readonly running: Effect.Effect<Browser, CurbcutError>
  /** It starts again when it is next needed. */
  readonly close: Effect.Effect<void>
}

/** One browser process at a time, until the scope closes. */
export const makeChromium = Effect.fnUntraced(function* (proxy: string, window?: BrowserWindow) {
  let browser: Browser | undefined
  const launching = yield* Semaphore.make(1)
  const close = Effect.ignore(Effect.tryPromise(async () => browser?.close()))
  const running = Effect.gen(function* () {
    if (browser?.isConnected()) return browser
    // Closing a browser that has crashed removes its temporary profile.
    yield* close
    browser = yield* launch(proxy, window)
    return browser
  }).pipe(Effect.uninterruptible)

  const chromium: Chromium = { running: launching.withPermit(running), close: launching.withPermit(close) }
  yield* Effect.addFinalizer(() => chromium.close)
  return chromium
})
