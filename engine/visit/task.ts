import * as Schema from "effect/Schema"
import type { Blocked, Defect, Evidence, Journey, Results, View } from "../../schemas/results.ts"
import type { Opening, Skip } from "../../schemas/step.ts"
import { SKIP_CAUSES } from "../../schemas/vocabulary.ts"

// The unit of work, and what comes of it. Addresses are relative to the site, whose port may differ after a resume.

export const Task = Schema.Struct({
  id: Schema.String,
  user: Schema.String,
  device: Schema.String,
  address: Schema.String,
  /** An error status fails a page that was asked for by name, and skips one that was discovered. */
  isNamed: Schema.Boolean,
  /** For a visit to a page: the page's id. */
  page: Schema.optionalKey(Schema.String),
  /** It is one of the few pages that illustrate the run. */
  isLeading: Schema.optionalKey(Schema.Boolean),
  /** For a journey: its place among the recipe's journeys. */
  journey: Schema.optionalKey(Schema.Int),
  /** For a journey that is repeated, from 1. */
  attempt: Schema.optionalKey(Schema.Int),
  /** For a state that was found unaided: the explorer's place among the recipe's, and the opening. */
  explorer: Schema.optionalKey(Schema.Int),
  opening: Schema.optionalKey(
    Schema.Struct({ key: Schema.String, name: Schema.String, data: Schema.optionalKey(Schema.Json) }),
  ),
  /** For an opening that is only to be listed as skipped. */
  skip: Schema.optionalKey(Schema.Struct({ cause: Schema.Literals(SKIP_CAUSES), reason: Schema.String })),
})
export type Task = typeof Task.Type

export interface VisitRecord {
  /** For a visit to a page: what the whole run must know to tell duplicates and walls. */
  readonly landing?: {
    readonly key: string
    readonly shown: string
    readonly isNamed: boolean
    readonly isVisitor?: boolean
    readonly loginForm?: string
    readonly isLoginPage: boolean
  }
  readonly views: ReadonlyArray<View>
  /** One for each defect in each view. */
  readonly defects: ReadonlyArray<Defect>
  readonly journey?: Journey
  /** The task, if results were reused for it: it may have to be done after all, for a defect's evidence. */
  readonly reusedFor?: Task
  readonly blocked?: ReadonlyArray<Blocked>
  /** What a worker had to say of the run by the end of this visit. */
  readonly remarks?: Pick<Results, "gaps" | "notices">
  readonly versions: Readonly<Record<string, string>>
  /** For each STEP/RULE, the views in which it found something to test. */
  readonly applied?: Readonly<Record<string, number>>
}

export interface Lead {
  readonly key: string
  readonly address: string
  readonly skip?: Skip
}

/** What the choice of further pages needs to know of a visit. */
export interface Leads {
  /** The key of the page that it ended on. Absent if it was skipped. */
  readonly shown?: string
  readonly links: ReadonlyArray<Lead>
}

/** The openings in one view, in the page's order. */
export interface Openings extends Pick<Task, "user" | "device" | "address"> {
  readonly found: ReadonlyArray<{ readonly explorer: number; readonly opening: Opening }>
}

export interface StoredFile {
  /** Relative to results.json. */
  readonly name: string
  readonly bytes: Uint8Array
}

export interface Exhibit {
  readonly defect: string
  readonly evidence: Evidence
  readonly files: ReadonlyArray<StoredFile>
}

export interface Visited {
  readonly record: VisitRecord
  readonly leads?: Leads
  readonly openings?: Openings
  /** The pictures that its views name. */
  readonly files: ReadonlyArray<StoredFile>
  readonly exhibits: ReadonlyArray<Exhibit>
}
