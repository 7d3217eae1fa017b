import * as Effect from "effect/Effect"
import type { Tab } from "../browser/tab.ts"
import { callStep } from "../calls/call.ts"
import { Run } from "../run/current.ts"
import { looking, stoppedBy } from "../visit/acting.ts"
import type { Unreached } from "../visit/unreached.ts"
import type { Account } from "./account.ts"

// The mark is what a page shows only to a user who is signed in.

export const markOf = ({ marker }: Account): string => marker?.mark ?? "the sign of a login"

/** Whether the page in a tab shows the mark. Undefined where the recipe gives none. */
export const showsMark = Effect.fnUntraced(function* (
  { marker }: Account,
  tab: Tab,
): Effect.fn.Return<boolean | undefined, Unreached, Run> {
  if (!marker) return undefined
  const { recipe } = yield* Run
  const shown = callStep(marker.planned, (context) => marker.isSignedIn?.(looking(tab, context)), {
    deadline: recipe.limits.viewTimeout,
  })
  return Boolean(yield* Effect.catch(shown, (fault) => stoppedBy(tab, fault)))
})
