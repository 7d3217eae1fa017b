import type { Defect, Results, Waiver } from "../results.ts"
import type { StepContext, StepOf } from "./base.ts"
import type { Asking, AskingOnce } from "./model.ts"
import type { ReporterContext } from "./output.ts"
import type { Trying } from "./trial.ts"

// judge: what does it mean?

export interface Judgement {
  /** Replaces the defects that later steps see. */
  readonly defects?: ReadonlyArray<Defect>
  readonly baseline?: Results["baseline"]
  readonly snapshots?: Results["snapshots"]
  /** Added to those of earlier judges. */
  readonly explanations?: Results["explanations"]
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

export interface JudgeContext extends Pick<PrepareContext, "change">, Asking, AskingOnce, Trying {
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
