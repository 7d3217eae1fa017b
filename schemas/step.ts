import type { AccessStep } from "./step/access.ts"
import type { Action } from "./step/base.ts"
import type { CheckStep } from "./step/check.ts"
import type { JourneyStep } from "./step/journey.ts"
import type { JudgeStep } from "./step/judge.ts"
import type { OutputStep, Reporter } from "./step/output.ts"
import type { SourceStep } from "./step/source.ts"
import type { VariantStep } from "./step/variant.ts"

// The step interface. Built-in steps and plugins get exactly this, and no Effect type crosses it.

export type * from "./step/base.ts"
export type * from "./step/access.ts"
export type * from "./step/source.ts"
export type * from "./step/variant.ts"
export type * from "./step/check.ts"
export type * from "./step/journey.ts"
export type * from "./step/judge.ts"
export type * from "./step/model.ts"
export type * from "./step/trial.ts"
export type * from "./step/output.ts"

export type Step = AccessStep | SourceStep | VariantStep | CheckStep | JourneyStep | JudgeStep | OutputStep

/** A plugin's default export. The built-in steps and reporters are one too. */
export interface Plugin {
  readonly apiVersion: 1
  readonly steps?: ReadonlyArray<Step>
  readonly actions?: ReadonlyArray<Action>
  readonly reporters?: ReadonlyArray<Reporter>
}
