import * as Data from "effect/Data"
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import type { ActionCall } from "../../schemas/step.ts"
import type { SkipCause } from "../../schemas/vocabulary.ts"
import { Browser } from "../browser/browser.ts"
import type { TabOrder } from "../browser/lane.ts"
import type { Tab } from "../browser/tab.ts"
import { messageOf, type CurbcutError } from "../errors.ts"
import { watchBlocks } from "./blocked.ts"

export interface Shortfall {
  /** The cause, and what to do about it. */
  readonly reason: string
  /** With a cause the view is `skipped`, and without one `failed`. */
  readonly skip?: SkipCause
  /** What the server answered for a dead address. */
  readonly httpStatus?: number
  /** Another try may go better. One that costs a whole deadline is worth only one more. */
  readonly retry?: "soon" | "once"
  /** The site asked for fewer requests. */
  readonly slowDown?: { readonly retryAfter: string | undefined }
  /** A lost login would look like this. */
  readonly doubtsLogin?: boolean
  readonly isWall?: boolean
  /** The server answered 401. */
  readonly isUnauthorized?: boolean
  /** An explorer's opening led to nothing, so there is no view to report. */
  readonly isNoState?: boolean
  readonly actions?: ReadonlyArray<ActionCall>
  /** The page where an action failed. */
  readonly picture?: Uint8Array
}

/** The view is not the one that was intended, so it has no findings. */
export class Unreached extends Data.TaggedError("Unreached")<Shortfall> {}

export const crashed = (detail: string): Unreached =>
  new Unreached({
    reason: `The browser broke down on this page (${detail}). It may have run out of memory.`,
    retry: "soon",
  })

/** Why a tab counts as crashed. Another try would pass the same limit. */
export const breakdownOf = ({ excess }: Tab): Unreached =>
  excess === undefined ? crashed("the tab crashed") : new Unreached({ reason: excess })

export const openTab = (order: TabOrder): Effect.Effect<Tab, Unreached | CurbcutError, Browser | Scope.Scope> =>
  Browser.use((browser) => browser.tab(order)).pipe(
    Effect.catchTag("BrowserFault", ({ message }) => crashed(message)),
    Effect.tap(watchBlocks),
  )

/** Fails when the tab crashes, and never succeeds. */
export const crashOf = (tab: Tab): Effect.Effect<never, Unreached> =>
  Effect.callback((resume) => Effect.sync(tab.onCrash(() => resume(Effect.fail(breakdownOf(tab))))))

/** Work in a tab, under a deadline that is enforced from outside the page. A tab that misses it is not used again. */
export const inTab = <A>(
  tab: Tab,
  deadline: number,
  late: () => Shortfall,
  act: (signal: AbortSignal) => Promise<A>,
): Effect.Effect<A, Unreached> =>
  Effect.tryPromise({
    try: act,
    catch: (error) => {
      if (error instanceof Unreached) return error
      tab.isBroken = true
      if (tab.hasCrashed) return breakdownOf(tab)
      return new Unreached({ reason: `The page changed under the audit: ${messageOf(error)}`, retry: "soon" })
    },
  }).pipe(
    Effect.raceFirst(crashOf(tab)),
    Effect.timeoutOrElse({
      duration: deadline,
      orElse: () => {
        tab.isBroken = true
        return Effect.fail(new Unreached(late()))
      },
    }),
  )
