import { isDestructiveIcon } from "../../schemas/destructive-icon.ts"
import type { ElementRef } from "../../schemas/frame.ts"
import type { Fault } from "../../schemas/rule.ts"
import type { Acquittal, CheckContext, Held } from "../../schemas/step.ts"
import type { Cursor } from "./cursor.ts"
import type { Documents } from "./documents.ts"
import type { Landing } from "./page/landing.ts"
import type { Control } from "./page/stops.ts"
import type { Route } from "./route.ts"

/** What a rule is given. Its methods speak for that rule. */
export interface Bench {
  readonly context: CheckContext
  readonly cursor: Cursor
  readonly documents: Documents
  /** The page is used further, so no key but Tab may be pressed. */
  readonly isInPlace: boolean
  /** Says that the rule has found something to test, and reports the faults with the page as it stands. */
  readonly report: (faults: ReadonlyArray<Fault>) => Promise<void>
  readonly acquit: (acquittals: ReadonlyArray<Acquittal>) => void
  readonly leaveUnchecked: (sentence: string) => void
  /** Says that the rule is not run on this view. */
  readonly omit: () => void
}

/** The same, once the page has been walked. */
export interface Tour extends Bench, Route {
  /** The landings at which something else happened than a move to the next stop. */
  readonly detours: ReadonlyArray<Landing>
  /** What the page has been kept from doing since the walk began. */
  readonly held: () => Promise<Held>
  /** Every stop, in either direction. */
  readonly stops: ReadonlyArray<ElementRef>
  /** The stop from which Tab leads to this one. */
  readonly before: (stop: ElementRef) => ElementRef | undefined
}

export const isSafeToActivate = (
  { isDestructive }: CheckContext,
  { label, marks, leaves, isField }: Control,
): boolean => !leaves && !isField && !isDestructive({ name: label }) && !isDestructiveIcon(marks)
