import * as Effect from "effect/Effect"
import type { Run } from "../run/current.ts"
import { machineDigest } from "./machine.ts"
import { Refetcher } from "./refetch.ts"
import { Shelf } from "./shelf.ts"

/** The results of earlier runs, and the means to prove that they still hold. */
export interface Cache {
  readonly shelf: Shelf
  readonly refetcher: Refetcher
  readonly machine: Promise<string>
  /** Every check runs, and its results are kept. */
  readonly isRefreshing?: boolean
}

/** It is pruned as the scope closes. */
export const openCache = Effect.fnUntraced(function* (
  folder: string,
  { recipe, site, secrets, gateway, pace }: Pick<Run["Service"], "recipe" | "site" | "secrets" | "gateway" | "pace">,
  onNotice: (message: string) => void,
) {
  const shelf = new Shelf(folder, site.start.origin, secrets, onNotice)
  yield* Effect.addFinalizer(() => Effect.promise(() => shelf.prune()))
  const refetcher = new Refetcher(site, gateway, pace, recipe.limits.viewTimeout)
  return { shelf, refetcher, machine: machineDigest() } satisfies Cache
})
