import type { RecipeSource } from "../engine/recipe/recipe.ts"
import type { Progress } from "../engine/run/request.ts"

// An audit is a run that was asked for on the dashboard, from the click on. The store knows it only once it has begun.

/** A new run of a recipe, or the rest of an unfinished one. */
export type Subject = { readonly name: string; readonly note?: string | undefined } & (
  | { readonly source: RecipeSource }
  | { readonly resume: string }
)

export type Phase = "waiting" | "running" | "stopping" | "finished" | "cancelled" | "failed"

export interface Audit {
  readonly number: number
  readonly subject: Subject
  phase: Phase
  /** The id of its run. */
  run?: string | undefined
  progress?: Progress
  /** The run's latest word, such as a wait that the site asked for. */
  notice?: string
  /** For `failed`. */
  error?: string | undefined
}

export const isActive = ({ phase }: Audit): boolean =>
  phase === "waiting" || phase === "running" || phase === "stopping"
