import type { Page } from "playwright"
import type { ElementRef, Frame } from "./frame.ts"
import type { Defect, Occurrence, Results } from "./results.ts"
import type { Impact, Outcome, SkipCause, Standard, StepKind } from "./vocabulary.ts"

// The step interface. Built-in steps and plugins get exactly this, and no Effect type crosses it.

export type JsonSchema = Readonly<Record<string, unknown>>

interface Configurable {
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

interface StepOf<Kind extends StepKind, Options, Context, Result> extends Configurable {
  readonly kind: Kind
  /** Raise it when the step's results change meaning: a run is not resumed across versions. */
  readonly version: number
  /** YAML for the step reference, as it would stand under `steps`. */
  readonly example?: string
  /** Runs with its default options in a recipe that does not name it. */
  readonly implied?: boolean
  /** What the step would do with these options, for `curbcut plan`. */
  describe?(options: Options): string
  run(options: Options, context: Context & StepContext): Result | Promise<Result>
}

/** An action as a recipe gives it: one key, its name. */
export type ActionCall = Readonly<Record<string, unknown>>

export interface Acting {
  readonly page: Page
  /** Performs the actions in turn, and lets the page settle after each. */
  readonly perform: (actions: ReadonlyArray<ActionCall>) => Promise<void>
}

export interface Action<Options = unknown> extends Configurable {
  run(options: Options, context: { readonly page: Page } & StepContext): void | Promise<void>
}

// access: as whom?

export interface Access {
  /** Sent to the site's origin alone. */
  readonly headers?: Readonly<Record<string, string>>
}

/** Gets a blank page. The cookies and local storage that it leaves there are the start of every visit. */
export type AccessStep<Options = unknown> = StepOf<"access", Options, Acting, Access | void>

// source: which pages?

export interface SourceContext {
  /**
   * A GET with the run's login, which follows redirects, retries passing faults and honours `Retry-After`. It rejects
   * with a sentence that gives the cause, also for an address outside the site and `allow`.
   */
  readonly fetch: (url: string | URL) => Promise<Response>
}

export interface Skip {
  readonly cause: SkipCause
  readonly reason: string
}

export interface SourcePage {
  /** Absolute, or relative to the site. */
  readonly url: string
  /** Where it was discovered. A page without this was asked for by name: no cap applies, and an error status fails. */
  readonly foundOn?: string
  /** Why it is left out, if it is. */
  readonly skip?: Skip
}

export interface Follow {
  /** The most links between a listed page and one that is audited. */
  readonly depth?: number
  /** The most pages of one kind: addresses that differ only in ids, dates or query values. */
  readonly maxPerKind?: number
  /** Judges each link to the site, and each redirect of a discovered page. */
  readonly skip?: (link: { readonly url: URL; readonly name: string }) => Skip | undefined
}

export interface Source {
  readonly pages?: ReadonlyArray<SourcePage>
  /** Also audit the pages that the run's pages link to. */
  readonly follow?: Follow
  /** The most pages that the run audits besides the named ones, counting the start address. The lowest holds. */
  readonly maxPages?: number
  /** The most pages a second to ask of the site. The lowest holds. */
  readonly rateLimit?: number
  /** What could not be listed. Each makes the run incomplete. */
  readonly gaps?: ReadonlyArray<string>
  readonly notices?: ReadonlyArray<string>
}

export type SourceStep<Options = unknown> = StepOf<"source", Options, SourceContext, Source>

// variant: on what, in which states?

export interface Device {
  readonly name: string
  readonly viewport: { readonly width: number; readonly height: number }
  readonly userAgent?: string
  readonly deviceScaleFactor?: number
  readonly isMobile?: boolean
  readonly hasTouch?: boolean
  readonly colorScheme?: "light" | "dark"
  readonly reducedMotion?: "reduce" | "no-preference"
  readonly forcedColors?: "active" | "none"
  readonly locale?: string
}

export interface State {
  readonly name: string
  /** The pages that have this state. All of them, without it. */
  readonly on?: (url: URL) => boolean
  /** Starts from a clean load. If it throws, the view is `failed`. */
  reach(context: Acting & StepContext): void | Promise<void>
}

export interface Variants {
  readonly devices?: ReadonlyArray<Device>
  readonly states?: ReadonlyArray<State>
}

export type VariantStep<Options = unknown> = StepOf<"variant", Options, object, Variants>

// check: what is wrong in this view?

export interface CheckContext {
  /** Playwright's page. Using it costs a new tab afterwards, since the engine cannot know what was left on it. */
  readonly page: Page
  /** The page's document, out of reach of its scripts. */
  readonly frame: Frame
  readonly view: { readonly url: string; readonly device: string; readonly state: string }
  readonly standard: Standard
}

export interface Finding extends Partial<Pick<Defect, "kind" | "title" | "fix" | "helpUrl" | "wcag" | "act">> {
  readonly rule: string
  readonly impact: Impact
  readonly message: string
  /** The element, by CSS or by reference. With neither, the finding is about the page as a whole. */
  readonly selector?: string
  readonly element?: ElementRef
  readonly measured?: Occurrence["measured"]
  /** Tells apart faults of one rule that need different fixes. */
  readonly cause?: string
  /** With `cause`, findings form one defect whatever their component, as all text in one pale colour does. */
  readonly groupBy?: "component" | "cause"
}

export interface Checked {
  readonly findings: ReadonlyArray<Finding>
  /** What the check could not look at, each as a sentence. Any makes the view `partial`. */
  readonly unchecked?: ReadonlyArray<string>
  /** The tools that it used, for the results. */
  readonly versions?: Readonly<Record<string, string>>
}

export interface CheckStep<Options = unknown> extends StepOf<"check", Options, CheckContext, Checked> {
  /** It changes the page (types, tabs, resizes), so the next check needs a clean start. */
  readonly disturbs?: boolean
}

// journey: can a task be done?

export interface JourneyContext extends Acting {
  /** Runs the recipe's checks on the page as it stands, as a view of its own in the state `JOURNEY: STAGE`. */
  readonly check: (stage: string) => Promise<void>
}

export interface Travelled {
  /** Defaults to the `name` option, else to the step's name. */
  readonly name?: string
  readonly outcome: Outcome
  readonly reason?: string
}

/** Starts on the site's start address. Any outcome but `achieved` makes the run incomplete. */
export type JourneyStep<Options = unknown> = StepOf<"journey", Options, JourneyContext, Travelled>

// judge: what does it mean?

export interface Judgement {
  /** Replaces the defects that later steps see. */
  readonly defects?: ReadonlyArray<Defect>
  /** The gate passes only if every verdict does. */
  readonly verdict?: { readonly passed: boolean; readonly reason: string; readonly defects?: ReadonlyArray<string> }
  readonly notices?: ReadonlyArray<string>
}

export type JudgeStep<Options = unknown> = StepOf<"judge", Options, { readonly results: Results }, Judgement | void>

// output: what is written?

export interface ReporterContext {
  /** The bytes of a `file` that the results name, such as a screenshot. */
  readonly evidence: (file: string) => Uint8Array | undefined
}

export interface Reporter {
  readonly name: string
  readonly description: string
  /** Its file's name in the output folder. */
  readonly file: string
  render(results: Results, context: ReporterContext): string | Uint8Array | Promise<string | Uint8Array>
}

export interface OutputContext extends ReporterContext {
  readonly results: Results
  readonly reporters: ReadonlyMap<string, Reporter>
  /** Writes a file inside the output folder, whole or not at all. */
  readonly write: (file: string, content: string | Uint8Array) => Promise<void>
}

export type OutputStep<Options = unknown> = StepOf<"output", Options, OutputContext, void>

export type Step = AccessStep | SourceStep | VariantStep | CheckStep | JourneyStep | JudgeStep | OutputStep

/** A plugin's default export. The built-in steps and reporters are one too. */
export interface Plugin {
  readonly apiVersion: 1
  readonly steps?: ReadonlyArray<Step>
  readonly actions?: ReadonlyArray<Action>
  readonly reporters?: ReadonlyArray<Reporter>
}
