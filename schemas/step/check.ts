import type { ElementRef, Frame } from "../frame.ts"
import type { Pixels, Size } from "../pixels.ts"
import type { Announcement } from "../reading.ts"
import type { Box, Defect, Occurrence, OutlineEntry, Rule } from "../results.ts"
import type { Impact, Standard } from "../vocabulary.ts"
import type { Conditions, Looking, StepContext, StepOf } from "./base.ts"
import type { CheckJudgeContext, Judgement } from "./judge.ts"

// check: what is wrong in this view?

/** What an earlier check has reported on this load of the view. */
export interface Earlier extends Pick<Finding, "element" | "measured"> {
  /** As STEP/RULE. */
  readonly rule: string
  readonly kind: Defect["kind"]
}

export interface Link {
  readonly url: URL
  readonly name: string
}

export type Linked =
  /** The first 512 KB of the page as the server sent it, and its address after redirects. */
  | { readonly status: "read"; readonly url: string; readonly html: string }
  /** `absent`: a dead link, or not HTML. `barred`: it was not asked for. `failed`: a fault, or a barred redirect. */
  | { readonly status: "absent" | "barred" | "failed" }

export interface TabStop {
  readonly element: ElementRef
  /** A few words that tell it from the others. */
  readonly label: string
}

export interface CheckContext extends Looking {
  /** In a `journey` the page is used further, so a check must leave it fit for that. Held writes end with the check. */
  readonly view: { readonly url: string; readonly state: string; readonly journey?: string } & Conditions
  /** Presses a key, such as `Shift+Tab`. Several `times` are as a key that is held down: it is released once. */
  readonly press: (key: string, times?: number) => Promise<void>
  /**
   * Has the recipe's checks that have `runWithin` look at elements that the page did not show at first. What they find
   * is reported as theirs, unless they have reported it already.
   */
  readonly recheck: (elements: ReadonlyArray<ElementRef>) => Promise<void>
  /** Draws the stops on a picture of the page as it stands. Only the first few pages of a run have it. */
  readonly drawTabOrder?: (stops: ReadonlyArray<TabStop>) => Promise<void>
  readonly standard: Standard
  /** Present on the check's second turn, when it may disturb the page: the rules that it has `deferred`. */
  readonly deferred?: ReadonlyArray<string>
  /** The findings of the rules that the step `settles`. */
  readonly earlier: ReadonlyArray<Earlier>
  /**
   * Reads a page of the site that the view links to, with a GET as the view's user: at most six for a view. A link that
   * looks destructive, that a source excludes or that robots.txt forbids is `barred`.
   */
  readonly readLinked: (link: Link) => Promise<Linked>
  /**
   * Reports findings now, with evidence of the page as it stands: resized, say, or with an element in focus. Do not
   * return them as well. It may scroll the page, and scrolls it back.
   */
  readonly report: (findings: ReadonlyArray<Finding>) => Promise<void>
  /**
   * Gives the check's last word on `earlier` now, and has evidence taken of those that stand. For a check that goes on
   * to change the page, after which their elements may be gone. Do not return the acquittals as well.
   */
  readonly acquit: (acquittals: ReadonlyArray<Acquittal>) => Promise<void>
  /** What the screen shows now, or as much of `clip`, a box in the top document's viewport, as is on the screen. */
  readonly pixels: (clip?: Box) => Promise<Pixels>
  /**
   * Lays the page out in a window of that size, on a phone too, as zooming does. With no size, and at the latest when
   * the check ends, the device's own screen comes back. Only for a check that `disturbs`.
   */
  readonly resize: (size?: Size) => Promise<void>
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
  /**
   * The rules of other steps that report the same fault, each as STEP/RULE. Where one has done so on this element, only
   * one finding is kept: a violation before a review, and otherwise the other step's.
   */
  readonly sameAs?: ReadonlyArray<string>
}

/** Proof that another step's finding is no fault. Where that step reported none, it has no effect. */
export interface Acquittal {
  /** As STEP/RULE. */
  readonly rule: string
  /** Absent for the page as a whole. */
  readonly element?: ElementRef
  /** A sentence. Acquittals of one reason are listed together. */
  readonly reason: string
}

export interface Checked {
  readonly findings: ReadonlyArray<Finding>
  readonly acquittals?: ReadonlyArray<Acquittal>
  /** What the check could not look at, each as a sentence. Any makes the view `partial`. */
  readonly unchecked?: ReadonlyArray<string>
  /** Of the step's `rules`, those that found something to test in this view. */
  readonly applied?: ReadonlyArray<string>
  /** Of the step's `rules`, those that it does not run on this view. No defect of theirs counts as fixed here. */
  readonly omitted?: ReadonlyArray<string>
  /**
   * The rules that a check which only reads cannot decide without changing this page. It gets a second turn for them
   * after all other checks, as one that `disturbs`. In a journey there is none, and they count as `omitted`.
   */
  readonly deferred?: ReadonlyArray<string>
  /** The tools that it used, for the results. */
  readonly versions?: Readonly<Record<string, string>>
  /** What a screen reader says of the view, phrase by phrase. The first is the view's, and others are kept beside it. */
  readonly transcript?: ReadonlyArray<string>
  readonly outline?: ReadonlyArray<OutlineEntry>
}

export interface WithinContext extends Pick<CheckContext, "standard"> {
  /** The document that holds the elements. */
  readonly frame: Frame
  readonly elements: ReadonlyArray<ElementRef>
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

/** A check's word that its results follow from its options, the view, and what it reads with `readLinked`. */
export interface Reuse {
  /**
   * `any-page`: it only looks at the page as it has settled. `scriptless-page`: it also acts on the page or watches it,
   * which is repeatable only where no script runs.
   */
  readonly on: "any-page" | "scriptless-page"
  /** Stands for whatever else decides its results, such as the content of a file that it reads. */
  readonly key?: string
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
  /** The rules of other steps, each as STEP/RULE, whose findings it wants as `earlier`. It then runs on their load. */
  readonly settles?: ReadonlyArray<string>
  needs?(options: Options): Needs
  /** Lets a later run reuse its results on a view that is proved unchanged. Without it, the check always runs. */
  reuse?(options: Options): Reuse | undefined
  /** Runs once, before the browser is launched. If it throws, the command ends with exit 1 and that sentence. */
  setUp?(options: Options, context: SetUpContext): SetUp | void | Promise<SetUp | void>
  /** The rules that it runs with these options. Without them, any known defect of the step counts as looked for. */
  rules?(
    options: Options,
    context: Pick<CheckContext, "standard">,
  ): ReadonlyArray<Pick<Rule, "rule"> & Partial<Pick<Rule, "title" | "wcag" | "act" | "helpUrl">>>
  /** Checks only these elements and what they hold, which another check has brought to light. It changes nothing. */
  runWithin?(options: Options, context: WithinContext & StepContext): Checked | Promise<Checked>
  /** What is heard at each element that any check has reported, or null where it is never reached. */
  announce?(options: Options, context: AnnounceContext & StepContext): Announcements | Promise<Announcements>
  /** Makes the listener for one state, or one stage of a journey. Its answers become the view's `heard`. */
  listen?(options: Options): Listener | Promise<Listener>
  /** Judges the whole run, after the steps that are judges. */
  judge?(options: Options, context: CheckJudgeContext & StepContext): Judgement | void | Promise<Judgement | void>
  /** Whether `judge` acts on `updatesTranscripts`, with these options. */
  keepsTranscripts?(options: Options): boolean
}
