import type { Page } from "playwright"
import type { Frame } from "../frame.ts"
import type { StepKind } from "../vocabulary.ts"
import type { VerifyContext } from "./model.ts"

// What every kind of step has, and the actions that they share.

export type JsonSchema = Readonly<Record<string, unknown>>

export interface Configurable {
  readonly name: string
  readonly description: string
  /**
   * JSON Schema (draft 7). Defaults are filled in before `run`. `{ $ref: "curbcut:action" }` is any action, and
   * `{ $ref: "curbcut:reporter" }` any reporter's name. Without it, no options are taken.
   */
  readonly options?: JsonSchema
  /** The option that a value other than a map stands for: with `urls`, `sitemap: /a.xml` is `{ urls: [/a.xml] }`. */
  readonly shorthand?: string
}

export interface StepContext {
  /** The start address. A folder or file is being served there. */
  readonly site: URL
  /** The folder of the recipe that lists the step: where its relative paths start. */
  readonly folder: string
  /** Aborts at the step's deadline, and when the run is stopped. */
  readonly signal: AbortSignal
}

export interface StepOf<Kind extends StepKind, Options, Context, Result> extends Configurable {
  readonly kind: Kind
  /** Raise it when the step's results change meaning: a run is not resumed across versions. */
  readonly version: number
  /** YAML for the step reference, as it would stand under `steps`. */
  readonly example?: string
  /** Runs with its default options in a recipe that does not name it. */
  readonly implied?: boolean
  /** What the step would do with these options, for `curbcut plan`. */
  describe?(options: Options): string
  /** The files that it reads before or during visits, as its options spell them. A worker must have named each. */
  reads?(options: Options): ReadonlyArray<string>
  /** The files and folders that it reads or writes after the visits. An assistant's must lie in the working folder. */
  opens?(options: Options): ReadonlyArray<string>
  /** What it reaches besides the site. An assistant can run it only in a recipe that a person has allowed. */
  readonly power?: "model" | "webhook" | "program"
  /** Throws a sentence for what the schema cannot tell, such as a missing file. It runs as the recipe is loaded. */
  verify?(options: Options, context: Pick<StepContext, "folder"> & VerifyContext): void | Promise<void>
  run(options: Options, context: Context & StepContext): Result | Promise<Result>
}

/** An action as a recipe gives it: one key, its name. */
export type ActionCall = Readonly<Record<string, unknown>>

/** Who is looking, and on what. `user` is absent unless the recipe names its users. */
export interface Conditions {
  readonly device: string
  readonly user?: string
}

/** An attempt to change data. */
export interface Write {
  /** Such as `POST https://example.com/likes`. */
  readonly what: string
  /** The page expects no content in return, as with a beacon. */
  readonly isOneWay?: boolean
}

export interface Held {
  readonly writes: ReadonlyArray<Write>
  /** An address that the page was kept from going to, opening in another tab, or downloading. */
  readonly navigation?: string
}

export interface HoldOptions {
  /** A form is held back by its request alone, so one that is sent by GET, such as a search, goes through. */
  readonly passesForms?: boolean
}

export interface Looking {
  /** Playwright's page. Using it costs a new tab afterwards, since the engine cannot know what was left on it. */
  readonly page: Page
  /** The document that the page shows now, out of reach of its scripts. */
  readonly frame: Frame
  /**
   * From now until the view ends, on this page and any later one, nothing is sent but GET and HEAD to addresses that
   * are not destructive: no socket message, and no form. Gives a way to ask what has been held back.
   */
  readonly holdWrites: (options?: HoldOptions) => Promise<() => Promise<Held>>
  /** Whether a link, or a button (which has no `url`), looks like a sign-out or a change of data. */
  readonly isDestructive: (control: { readonly name: string; readonly url?: URL }) => boolean
}

export interface Acting extends Looking {
  /** Performs the actions in turn, and lets the page settle after each. Rejects with the action's name and line. */
  readonly perform: (actions: ReadonlyArray<ActionCall>) => Promise<void>
}

export interface ActionContext extends Looking, StepContext {
  /** How long to wait for an element, in milliseconds. It is Playwright's default time-out too. */
  readonly timeout: number
  /** Lets the page come to rest in mid-action. The engine does that by itself afterwards. */
  readonly settle: () => Promise<void>
  /** Waits so many milliseconds, which do not count against the action's deadline. */
  readonly pause: (milliseconds: number) => Promise<void>
  /** Lets the results show one of the action's `secrets`, which has turned out to be none. */
  readonly disclose: (option: string) => void
}

export interface Action<Options = unknown> extends Configurable {
  /** The options whose values the results must not show, where they list the actions that led to a view. */
  readonly secrets?: ReadonlyArray<string>
  /** It throws a sentence that says what it looked for. */
  run(options: Options, context: ActionContext): void | Promise<void>
}
