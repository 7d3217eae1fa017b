import type { Page } from "playwright"
import type { ElementRef, Frame } from "./frame.ts"
import type { SavedLogin } from "./login.ts"
import type { Announcement } from "./reading.ts"
import type { Defect, Device, Occurrence, OutlineEntry, Results, Rule, Waiver } from "./results.ts"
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
  /** Throws a sentence for what the schema cannot tell, such as a missing file. It runs as the recipe is loaded. */
  verify?(options: Options, context: Pick<StepContext, "folder">): void | Promise<void>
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

export interface Looking {
  /** Playwright's page. Using it costs a new tab afterwards, since the engine cannot know what was left on it. */
  readonly page: Page
  /** The document that the page shows now, out of reach of its scripts. */
  readonly frame: Frame
  /**
   * From now until the view ends, on this page and any later one, nothing is sent but GET and HEAD to addresses that
   * are not destructive: no socket message, and no form. Gives a way to ask what has been held back.
   */
  readonly holdWrites: () => Promise<() => Promise<Held>>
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

// access: as whom?

/** One user. What several steps give for one name is combined. */
export interface Access {
  readonly user?: string
  /** Sent to the site's origin alone. */
  readonly headers?: Readonly<Record<string, string>>
  readonly saved?: SavedLogin
  /** Adds to `saved`, on a blank page of the site's origin. It runs before any step's `signIn`. */
  prepare?(context: Acting & StepContext): void | Promise<void>
  /**
   * Starts on a blank page, which has `headers` and `saved` and may go to any origin. The cookies and storage that it
   * leaves are the start of every visit. It is called again when the login is lost.
   */
  signIn?(context: Acting & StepContext): void | Promise<void>
  /** What `signIn` left on another day. While the site accepts it, `signIn` is not called. */
  readonly earlier?: SavedLogin
  /** Whether a settled page shows the user as signed in. A page may lack that and still be the one asked for. */
  isSignedIn?(context: Looking & StepContext): boolean | Promise<boolean>
  /** What `isSignedIn` looks for, as messages should name it. */
  readonly mark?: string
  /** The address of the login page, which is no wall when it is asked for. */
  readonly loginPage?: string
  /** Where the login is tested. By default, where `signIn` ends, or else the start address. */
  readonly home?: string
}

export interface AccessContext {
  /** The site's cookies and storage in a copy of a Chrome profile. */
  readonly readProfile: (folder: string) => Promise<SavedLogin>
}

export interface AccessStep<Options = unknown> extends StepOf<"access", Options, AccessContext, Access> {
  /** The options whose values the results must not show. Without this list, they show none of its options. */
  readonly secrets?: ReadonlyArray<string>
}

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
  /** The users who are to see `pages`. All of them, without it. */
  readonly users?: ReadonlyArray<string>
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

/** The devices and users that something is for, by name. Without a list, all of them. An unknown name is an error. */
export interface Audience {
  readonly devices?: ReadonlyArray<string>
  readonly users?: ReadonlyArray<string>
}

export interface State extends Audience {
  readonly name: string
  /** Page patterns. One that no view matches is a gap, and a plain address is audited even if no source lists it. */
  readonly pages?: ReadonlyArray<string>
  /** Narrows the views that have this state further. */
  on?(view: { readonly url: URL } & Conditions): boolean
  /** Runs before the page is loaded, on a blank page of the site's origin: the place to fill its storage. */
  before?(context: Acting & StepContext): void | Promise<void>
  /** Starts from a clean load. If it throws, the view is `failed`. */
  reach(context: Acting & StepContext): void | Promise<void>
}

/** Something on a page that may lead to a state. It is stored as JSON. */
export interface Opening {
  /** Openings with one key are one widget, which is opened on one of its pages. */
  readonly key: string
  /** The state's name. It is numbered if its page has another of that name. */
  readonly name: string
  /** Openings that look alike. Under a budget, each family has one tried before any has a second. */
  readonly family?: string
  /** The turns that it sits out under a budget, as one does that is unlikely to open, or costly to audit. */
  readonly delay?: number
  /** Why it is not to be tried, if it is not. */
  readonly skip?: Skip
  readonly data?: unknown
}

export interface Opened {
  /** Why the state is not audited, if it is not. */
  readonly skip?: Skip
  /** What is missing from it, each as a sentence. Any makes the view `partial`. */
  readonly unchecked?: ReadonlyArray<string>
}

/** Nobody spelt out the actions, so writes are held back, and the tab does not leave the page. */
export interface OpenContext extends Acting {
  /** What has been held back since the page was loaded. */
  readonly held: () => Promise<Held>
}

/** Finds states unaided. They are opened once all pages have been visited, so the choice does not depend on order. */
export interface Explorer {
  /** The most openings to try, for each device and user. */
  readonly maxStates: number
  /** Looks at each page as loaded, and at each state that it has opened, which is then `within`. It changes nothing. */
  find(
    context: Looking & StepContext & { readonly url: URL; readonly within?: Opening },
  ): Promise<ReadonlyArray<Opening>>
  /** Starts from a clean load. Undefined means that nothing opened, and then there is no view. */
  open(opening: Opening, context: OpenContext & StepContext): Promise<Opened | undefined>
}

export interface Variants {
  readonly devices?: ReadonlyArray<Device>
  readonly states?: ReadonlyArray<State>
  readonly explorer?: Explorer
}

export type VariantStep<Options = unknown> = StepOf<"variant", Options, object, Variants>

// check: what is wrong in this view?

export interface CheckContext extends Looking {
  readonly view: { readonly url: string; readonly state: string } & Conditions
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
  /** Of the step's `rules`, those that found something to test in this view. */
  readonly applied?: ReadonlyArray<string>
  /** Of the step's `rules`, those that it does not run on this view. No defect of theirs counts as fixed here. */
  readonly omitted?: ReadonlyArray<string>
  /** The tools that it used, for the results. */
  readonly versions?: Readonly<Record<string, string>>
  /** What a screen reader says of the view, phrase by phrase. The first is the view's, and others are kept beside it. */
  readonly transcript?: ReadonlyArray<string>
  readonly outline?: ReadonlyArray<OutlineEntry>
}

export interface AnnounceContext {
  readonly frame: Frame
  /** The elements of findings, in any of the page's frames. */
  readonly elements: ReadonlyArray<ElementRef>
  /** A check has changed the page, so what was read of it before may no longer hold. */
  readonly isDisturbed: boolean
}

/**
 * Gives what has been announced since it was last called. It is called before the first action of a state or stage,
 * where its answer is dropped, after each action, and a last time before the checks.
 */
export type Listener = (context: {
  readonly frame: Frame
  readonly isLast: boolean
}) => ReadonlyArray<string> | Promise<ReadonlyArray<string>>

/** What a check asks of the whole run. */
export interface Needs {
  /** The browser has real windows, and shows its pages to the system's assistive technology. */
  readonly window?: boolean
  /** One view is audited at a time, whatever `limits.concurrency` says. */
  readonly isAlone?: boolean
  /** How many milliseconds `run` may take beyond `limits.viewTimeout`. */
  readonly extraTime?: number
}

export interface SetUpContext extends StepContext {
  /** Has something done once the browser has closed, also after a failure or Ctrl-C. The last given goes first. */
  readonly defer: (cleanUp: () => void | Promise<void>) => void
}

export interface SetUp {
  /** Added to the environment of a browser with windows, to put it on a given display and bus. */
  readonly env?: Readonly<Record<string, string>>
}

type Announcements = ReadonlyArray<Announcement | null>

export interface CheckStep<Options = unknown> extends StepOf<"check", Options, CheckContext, Checked> {
  /** It changes the page (types, tabs, resizes), so the next check needs a clean start. */
  readonly disturbs?: boolean
  needs?(options: Options): Needs
  /** Runs once, before the browser is launched. If it throws, the command ends with exit 1 and that sentence. */
  setUp?(options: Options, context: SetUpContext): SetUp | void | Promise<SetUp | void>
  /** The rules that it runs with these options. Without them, any known defect of the step counts as looked for. */
  rules?(
    options: Options,
    context: Pick<CheckContext, "standard">,
  ): ReadonlyArray<Pick<Rule, "rule"> & Partial<Pick<Rule, "title" | "wcag" | "act" | "helpUrl">>>
  /** What is heard at each element that any check has reported, or null where it is never reached. */
  announce?(options: Options, context: AnnounceContext & StepContext): Announcements | Promise<Announcements>
  /** Makes the listener for one state, or one stage of a journey. Its answers become the view's `heard`. */
  listen?(options: Options): Listener | Promise<Listener>
  /** Judges the whole run, after the steps that are judges. */
  judge?(options: Options, context: CheckJudgeContext & StepContext): Judgement | void | Promise<Judgement | void>
  /** Whether `judge` acts on `updatesTranscripts`, with these options. */
  keepsTranscripts?(options: Options): boolean
}

// journey: can a task be done?

export interface JourneyContext extends Acting, Conditions {
  /**
   * Runs the recipe's checks on the page as it stands and takes its picture, as a view in the state `JOURNEY: STAGE`.
   * Rejects if the page is an error page, or a login page in a journey that did not begin at one.
   */
  readonly check: (stage: string, options?: { readonly mayBeLogin?: boolean }) => Promise<void>
}

export interface Travelled {
  readonly outcome: Outcome
  readonly reason?: string
}

export interface Itinerary extends Audience {
  /** The stages that it means to check. Each that it does not get to is a `failed` view. */
  readonly stages?: ReadonlyArray<string>
}

/**
 * Starts on a blank page, after all pages have been audited, once for each device and user. Its `name` option, if it has
 * one, names the journey. Any outcome but `achieved` makes the run incomplete. If it lets a rejection of `perform` or
 * `check` through, it is `blocked`.
 */
export interface JourneyStep<Options = unknown> extends StepOf<"journey", Options, JourneyContext, Travelled> {
  itinerary?(options: Options): Itinerary
}

// judge: what does it mean?

export interface Judgement {
  /** Replaces the defects that later steps see. */
  readonly defects?: ReadonlyArray<Defect>
  readonly baseline?: Results["baseline"]
  readonly snapshots?: Results["snapshots"]
  /** What it could not judge, each as a sentence. Any makes the run incomplete. */
  readonly gaps?: ReadonlyArray<string>
  /** By the view's id. A waived view keeps its status, and does not make the run incomplete. */
  readonly waivedViews?: Readonly<Record<string, Waiver>>
  /** The gate passes only if every verdict does. */
  readonly verdict?: { readonly passed: boolean; readonly reason: string; readonly defects?: ReadonlyArray<string> }
  readonly notices?: ReadonlyArray<string>
}

/** What `--update-baseline` and `--prune-baseline` ask for. */
export type BaselineChange = "update" | "prune"

/** A page as `View.page` names it. */
export interface PageOfUser {
  readonly page: string
  readonly user?: string
}

export interface PrepareContext extends Omit<StepContext, "site"> {
  readonly change?: BaselineChange
}

export interface RevisitContext {
  /** What the run has visited and found so far. */
  readonly found: Pick<Results, "views" | "defects" | "rules"> & { readonly run: Pick<Results["run"], "steps"> }
  /** False for a page that has been visited, or that the recipe rules out. */
  readonly canVisit: (page: PageOfUser) => boolean
}

export interface Briefing {
  /** CSS selectors to try on each element that fails. Those that match it, or one around it, are in its `within`. */
  readonly selectors?: ReadonlyArray<string>
  /** Further pages to audit once a cap is spent. It is asked again until it has none. Their links are not followed. */
  readonly revisit?: (context: RevisitContext) => ReadonlyArray<PageOfUser>
}

export interface JudgeContext extends Pick<PrepareContext, "change"> {
  readonly results: Results
  /** Whether a crawl that reached all it could, and would have followed a link to the page, met none. */
  readonly isUnlinked: (page: PageOfUser) => boolean
  /** Replaces a file, whole or not at all. A relative path starts at `folder`. */
  readonly write: (file: string, content: string) => Promise<void>
}

export interface CheckJudgeContext extends JudgeContext, Pick<ReporterContext, "evidence"> {
  /** What `--update-transcripts` asks for. */
  readonly updatesTranscripts: boolean
}

export interface JudgeStep<Options = unknown> extends StepOf<"judge", Options, JudgeContext, Judgement | void> {
  /** The judges that must see its judgement, wherever the recipe lists them. */
  readonly precedes?: ReadonlyArray<string>
  /** It acts on `change`. The gate means nothing without it, so its failure ends the run with exit 1. */
  readonly keepsBaseline?: boolean
  /** Runs before any page is loaded. If it throws, the command ends with exit 1 and that sentence. */
  prepare?(options: Options, context: PrepareContext): Briefing | Promise<Briefing>
}

// output: what is written?

export interface ReporterContext {
  /** The bytes of a `file` that the results name, such as a screenshot. */
  readonly evidence: (file: string) => Uint8Array | undefined
  /** The bytes of a file as it is now, by a path like `run.recipe`: relative to the repository's root. */
  readonly source?: (file: string) => Uint8Array | undefined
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
