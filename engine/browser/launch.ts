import * as Effect from "effect/Effect"
import type { Browser, LaunchOptions } from "playwright"
import { CurbcutError, messageOf } from "../errors.ts"
import { gatewayPin } from "../network/identity.ts"
import { browserEnvironment } from "./environment.ts"
import { DISABLED_FEATURES } from "./features.ts"
import { findBrowser } from "./find.ts"
import { withSandbox } from "./sandbox.ts"

const ARGUMENTS = [
  "--disable-gpu",
  "--mute-audio",
  // A browser lets a site that the user often visits play sound by itself, so the audit must hear it too.
  "--autoplay-policy=no-user-gesture-required",
  // A script that is parsed as it arrives reports no bytes until its end, so an endless one would escape its limit.
  // Deep optimisation costs more than it saves: each page brings new shapes of object, which undo the compiler's work.
  "--js-flags=--no-script-streaming --no-turbofan --no-maglev-inlining",
  DISABLED_FEATURES,
  // Frames of every origin then share the tab's process, and so its session, its request log and its tracker.
  "--disable-site-isolation-trials",
  // Lazy frames and images load at once, with no scrolling. This replaces Playwright's switch of the same name, so it
  // repeats that one's settings, which give a headless browser a mouse.
  "--blink-settings=lazyLoadEnabled=false,primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4",
]

/** The gateway carries TCP alone, so nothing else may leave the browser. */
const TCP_ALONE = [
  "--disable-quic",
  // The headless shell and the full browser each have a switch of their own for this.
  "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
  "--webrtc-ip-handling-policy=disable_non_proxied_udp",
  // The gateway resolves names. Playwright's switch of the same name is in quotes, which Chromium takes for part of it.
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]

/** `<-loopback>` takes away the browser's exemption for loopback and link-local addresses. */
export const through = (proxy: string): LaunchOptions["proxy"] => ({ server: proxy, bypass: "<-loopback>" })

/** What every browser of a run is started with, so that each of its connections goes through `proxy`. */
export function confinedTo(proxy: string): LaunchOptions & { readonly args: Array<string> } {
  return {
    args: [...TCP_ALONE, `--ignore-certificate-errors-spki-list=${gatewayPin()}`],
    proxy: through(proxy),
    env: browserEnvironment(process.env),
    // Signals are the engine's to handle: it closes the browser once the checkpoint is safe.
    handleSIGINT: false,
    handleSIGTERM: false,
    handleSIGHUP: false,
    timeout: 60_000,
  }
}

/** A browser that is on screen, where a screen reader can reach it. */
export interface BrowserWindow {
  readonly env: Readonly<Record<string, string>>
}

/** Starts a browser whose every connection goes through `proxy`. Playwright gives it a profile that ends with it. */
export const launch: (proxy: string, window?: BrowserWindow) => Effect.Effect<Browser, CurbcutError> =
  Effect.fnUntraced(function* (proxy, window) {
    const { path } = yield* findBrowser({ headed: window !== undefined })
    return yield* Effect.tryPromise({
      try: async () => {
        const { chromium } = await import("playwright")
        const confined = confinedTo(proxy)
        const options = {
          ...confined,
          executablePath: path,
          headless: window === undefined,
          env: { ...confined.env, ...window?.env },
          args: [...ARGUMENTS, ...confined.args, ...(window ? ["--force-renderer-accessibility"] : [])],
        }
        return withSandbox((chromiumSandbox) => chromium.launch({ ...options, chromiumSandbox }))
      },
      catch: (cause) =>
        new CurbcutError({
          message: `The browser ${path} did not start: ${messageOf(cause)}\nRun "curbcut doctor --install", or set CURBCUT_BROWSER to a Chromium that works.`,
          cause,
        }),
    })
  })
