import * as Effect from "effect/Effect"
import type { Box } from "../../schemas/results.ts"
import type { Tab } from "../browser/tab.ts"
import { masked } from "../secrets/masking.ts"

const DEADLINE = "5 seconds"

/** Has the tab's own session emulate its screen, in the same terms as Playwright does. */
export async function emulateScreen(tab: Tab): Promise<void> {
  const { viewport, deviceScaleFactor = 1, isMobile: mobile = false } = tab.screen
  const { width, height } = viewport
  const isLandscape = !mobile || width > height
  await tab.session.send("Emulation.setDeviceMetricsOverride", {
    ...viewport,
    mobile,
    dontSetVisibleSize: !tab.isDrawn,
    deviceScaleFactor,
    screenWidth: width,
    screenHeight: height,
    screenOrientation: {
      type: isLandscape ? "landscapePrimary" : "portraitPrimary",
      angle: mobile && isLandscape ? 90 : 0,
    },
  })
}

/**
 * A cropped screenshot is taken under the screen that its own session emulates, and leaves that one in force. So the
 * tab's session must repeat Playwright's, or the crop would turn a phone into a desktop for the rest of the page's life.
 */
export async function cropTo(tab: Tab, clip: Box): Promise<Box & { scale: number }> {
  await emulateScreen(tab)
  return { ...clip, scale: 1 / (tab.screen.deviceScaleFactor ?? 1) }
}

/** A JPEG of the viewport, or of a part of it. `clip` is in the document's coordinates. */
export async function capture(tab: Tab, clip?: Box): Promise<Uint8Array> {
  if (!clip && !tab.isDrawn) await emulateScreen(tab)
  const options = {
    format: "jpeg",
    quality: 80,
    clip: clip && (await cropTo(tab, clip)),
    optimizeForSpeed: true,
  } as const
  const { data } = await masked(tab, () => tab.session.send("Page.captureScreenshot", options))
  return Buffer.from(data, "base64")
}

/** A picture only illustrates, so a page that will not give one loses nothing else. */
export const ifWilling = <A>(tab: Tab, act: () => Promise<A>): Effect.Effect<A | undefined> =>
  tab.isBroken
    ? Effect.undefined
    : Effect.tryPromise(act).pipe(
        Effect.timeoutOrElse({ duration: DEADLINE, orElse: () => Effect.sync(() => void (tab.isBroken = true)) }),
        Effect.orElseSucceed(() => undefined),
      )

export const pictureOf = (tab: Tab): Effect.Effect<Uint8Array | undefined> => ifWilling(tab, () => capture(tab))
