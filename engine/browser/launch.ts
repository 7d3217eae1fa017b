import * as Effect from "effect/Effect"
import type { Browser } from "playwright"
import { CurbcutError, messageOf } from "../errors.ts"
import { findBrowser } from "./find.ts"

const ARGUMENTS = [
  "--disable-gpu",
  "--disable-quic",
  "--mute-audio",
  // Frames of every origin then share the tab's process, and so its session, its request log and its tracker.
  "--disable-site-isolation-trials",
  // Lazy frames and images load at once, with no scrolling. This replaces Playwright's switch of the same name, so it
  // repeats that one's settings, which give a headless browser a mouse.
  "--blink-settings=lazyLoadEnabled=false,primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4",
]

/** Starts a browser whose every connection goes through `proxy`. */
export const launch: (proxy: string) => Effect.Effect<Browser, CurbcutError> = Effect.fnUntraced(function* (proxy) {
  const { path } = yield* findBrowser()
  return yield* Effect.tryPromise({
    try: async () => {
      const { chromium } = await import("playwright")
      // Signals are the engine's to handle: it closes the browser once the checkpoint is safe.
      const signals = { handleSIGINT: false, handleSIGTERM: false, handleSIGHUP: false }
      // `<-loopback>` takes away the browser's exemption for localhost.
      const through = { server: proxy, bypass: "<-loopback>" }
      return chromium.launch({ executablePath: path, args: ARGUMENTS, proxy: through, timeout: 60_000, ...signals })
    },
    catch: (cause) =>
      new CurbcutError({
        message: `The browser ${path} did not start: ${messageOf(cause)}\nRun "curbcut doctor --install", or set CURBCUT_BROWSER to a Chromium that works.`,
        cause,
      }),
  })
})
