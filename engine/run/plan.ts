import * as Context from "effect/Context"
import type { Device } from "../../schemas/results.ts"
import type { Explorer, Follow, State } from "../../schemas/step.ts"
import type { User } from "../access/user.ts"
import type { PlannedStep } from "../recipe/recipe.ts"
import type { Bounds } from "../site/known-pages.ts"
import type { LinkedPages } from "../site/linked-pages.ts"

export interface Variants {
  readonly devices: ReadonlyMap<string, Device>
  readonly states: ReadonlyArray<{ readonly planned: PlannedStep; readonly state: State }>
  readonly explorers: ReadonlyArray<{ readonly planned: PlannedStep; readonly explorer: Explorer }>
}

export interface Crawl {
  readonly bounds: Bounds
  readonly linkedPages: LinkedPages
  /** Absent if no source follows links. */
  readonly judgeLink?: NonNullable<Follow["skip"]>
}

/** What the access, source and variant steps have decided. Each process that works on a run makes it anew. */
export class Plan extends Context.Service<Plan, Variants & Crawl & { readonly users: ReadonlyMap<string, User> }>()(
  "curbcut/Plan",
) {}
