import * as Context from "effect/Context"
import type { Remark } from "../../schemas/results.ts"
import type { Cache } from "../cache/cache.ts"
import type { Gateway } from "../network/gateway.ts"
import type { Pace } from "../network/pace.ts"
import type { Recipe } from "../recipe/recipe.ts"
import type { Secrets } from "../secrets/secrets.ts"
import type { Site } from "../site/site.ts"
import type { Attendant } from "../visit/seat.ts"
import type { Briefing } from "./briefing.ts"

/** The run that is under way. */
export class Run extends Context.Service<
  Run,
  {
    readonly id: string
    readonly recipe: Recipe
    readonly briefing: Briefing
    readonly site: Site
    readonly secrets: Secrets
    readonly gateway: Gateway
    readonly pace: Pace
    readonly cache?: Cache | undefined
    readonly attendant?: Attendant | undefined
    /** What this process has to say of the run, besides its views. */
    readonly gaps: Array<Remark>
    readonly notices: Array<Remark>
    /** The defects whose evidence has been taken. One closer look at each is enough. */
    readonly exhibited: Set<string>
  }
>()("curbcut/Run") {}
