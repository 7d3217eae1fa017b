import type { Settings } from "../../schemas/recipe.ts"
import type { Action, BaselineChange, Reporter, Step } from "../../schemas/step.ts"
import type { Standard } from "../../schemas/vocabulary.ts"
import type { Value } from "./value.ts"

/** Where a recipe comes from. It is stored with a run, as JSON, so that `resume` can load the recipe again. */
export type RecipeSource = {
  readonly change?: BaselineChange | undefined
  readonly updatesTranscripts?: boolean
  /** The kinds of step that this process will not run. Their models need no key here. */
  readonly idle?: ReadonlyArray<Step["kind"]>
} &
  /** `file` is absolute. `site` is the value of `--site`: an address, or an absolute path. */
  (
    | { readonly file: string; readonly site?: string }
    /** Built by a command. Its text is data: `${NAME}` is not expanded. */
    | { readonly inline: Readonly<Record<string, unknown>>; readonly folder: string }
  )

export type SiteSource =
  | { readonly url: string }
  /** `root` is an absolute folder to serve, and `start` the address in it, such as `/` or `/page.html`. */
  | { readonly root: string; readonly start: string }

export interface Limits {
  readonly concurrency: number
  /** In milliseconds. */
  readonly viewTimeout: number
  /** In milliseconds. */
  readonly settleTimeout: number
  /** In milliseconds. For a step that is not about one view. */
  readonly stepTimeout: number
  readonly retries: number
}

export interface ModelSettings extends Omit<Settings["models"], "timeout"> {
  /** In milliseconds. */
  readonly timeout: number
}

/** Its paths are absolute. */
export interface NetworkSettings {
  readonly ca?: string
  readonly clientCertificate?: Readonly<Partial<Record<"cert" | "key" | "pfx" | "passphrase", string>>>
  readonly selfSigned?: boolean
}

/** How to start the application that the site's address leads to. */
export interface Serve {
  /** For a shell, which expands its variables. */
  readonly command: string
  /** Absolute. */
  readonly folder: string
  readonly env: Readonly<Record<string, string>>
  /** A path on the site. */
  readonly ready?: string
  /** In milliseconds. */
  readonly timeout: number
  readonly reuse: boolean
}

export interface Schedule {
  readonly cron: string
  readonly timeZone: string
  /** How many finished scheduled runs stay in the history. */
  readonly keep: number
}

export interface PlannedStep<S extends Step = Step> {
  readonly step: S
  /** Valid, with shorthands expanded and defaults filled in, in nested actions too. */
  readonly options: unknown
  /** The folder of the file that lists it. */
  readonly folder: string
  readonly isPlugin?: boolean
  /** The options with their places, and with the text of each that holds a variable. */
  readonly written?: Value
}

/** One place where a value was taken from the environment. The value itself is not kept. */
export interface VariableUse {
  readonly name: string
  /** The top-level key that it stands under, such as `site` or `steps`. */
  readonly usedIn: string
  /** `FILE:LINE`. */
  readonly where: string
}

/** A recipe that is valid and ready to run. */
export interface Recipe {
  readonly name: string
  readonly site: SiteSource
  /** Absent where `--site` names another origin. */
  readonly serve?: Serve
  readonly schedule?: Schedule
  readonly standard: Standard
  /** Origins. */
  readonly allow: ReadonlyArray<string>
  readonly network: NetworkSettings
  readonly limits: Limits
  readonly models: ModelSettings
  readonly evidence: { readonly screenshots: boolean; readonly images: boolean }
  /** In order, with the implied steps. */
  readonly steps: ReadonlyArray<PlannedStep>
  readonly actions: ReadonlyMap<string, Action>
  readonly reporters: ReadonlyMap<string, Reporter>
  /** Each as the recipe names it, with the digest of its entry file. */
  readonly plugins: ReadonlyArray<{ readonly name: string; readonly digest: string }>
  readonly variables: ReadonlyArray<VariableUse>
  /** The names of the variables that are no secret. */
  readonly public: ReadonlyArray<string>
  /** An assistant runs it, unallowed. It gets no model, webhook or trace collector, whatever its steps declare. */
  readonly isPowerless?: boolean
  /** Changes with anything that decides what is audited or found, and with nothing else. */
  readonly fingerprint: string
}

export function stepsOf<Kind extends Step["kind"]>(
  recipe: Pick<Recipe, "steps">,
  kind: Kind,
): Array<PlannedStep<Extract<Step, { kind: Kind }>>> {
  return recipe.steps.filter((each): each is PlannedStep<Extract<Step, { kind: Kind }>> => each.step.kind === kind)
}
