import * as Effect from "effect/Effect"
import type { Box } from "../../schemas/results.ts"
import type { Tab } from "../browser/tab.ts"

const DEADLINE = "5 seconds"

/** A JPEG of the viewport, or of a part of it. `clip` is in the document's coordinates. */
export async function capture(tab: Tab, clip?: Box): Promise<Uint8Array> {
  const options = { format: "jpeg", quality: 80, clip: clip && { ...clip, scale: 1 }, optimizeForSpeed: true } as const
  const { data } = await tab.session.send("Page.captureScreenshot", options)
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
