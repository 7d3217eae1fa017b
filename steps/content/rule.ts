import type { ElementRef, Frame } from "../../schemas/frame.ts"
import type { Fault, RuleMetadata } from "../../schemas/rule.ts"
import type { Acquittal, CheckContext, StepContext } from "../../schemas/step.ts"
import type { Facts } from "./page/facts.ts"

// A rule has up to three parts: `metadata.ts`, `page.ts` which runs in each frame, and `decide.ts` which runs in Node.

export interface ContentRule extends RuleMetadata {
  /** The rules of other steps, each as STEP/RULE, whose findings it may prove wrong. */
  readonly settles?: ReadonlyArray<string>
  /** Loads the part that runs in Node, on a view where the page's part has taken a note. */
  readonly load?: () => Promise<{ readonly decide: Decide<never> }>
}

/** A fault as the page sees it. It gives `wcag` and `act` where it fails only some of the rule's. */
export interface Failure extends Omit<Fault, "element">, Partial<Pick<RuleMetadata, "wcag">> {
  /** By default the target, if that is an element, and otherwise the page as a whole. */
  readonly element?: Element
}

/** What the page cannot decide alone. It travels to Node as JSON. */
export interface Referral<Note> {
  readonly note: Note
}

export interface PageRule<Target = Element, Note = never> {
  appliesTo(facts: Facts): Iterable<Target>
  /** Gives nothing for a target that passes. */
  expects(target: Target, facts: Facts): Failure | Referral<Note> | undefined
  /** Why a finding of a rule that it `settles` is no fault, as a sentence. */
  acquits?(element: Element, facts: Facts, rule: string): string | undefined
}

export interface Noted<Note> extends Referral<Note> {
  /** The target, if that is an element. */
  readonly element?: ElementRef
  readonly frame: Frame
}

export interface Decided {
  readonly faults?: ReadonlyArray<Fault>
  readonly acquittals?: ReadonlyArray<Acquittal>
  readonly unchecked?: ReadonlyArray<string>
}

/** It gets the notes of all frames at once, the top one's first. */
export type Decide<Note> = (
  notes: ReadonlyArray<Noted<Note>>,
  context: CheckContext & StepContext,
) => Decided | Promise<Decided>
