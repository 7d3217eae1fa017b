import * as Schema from "effect/Schema"
import { Explanation } from "./explanation.ts"
import { Defect, PastDefect, Rule } from "./results/defect.ts"
import { count, optional, text, texts } from "./results/fields.ts"
import { Journey } from "./results/journey.ts"
import { Device, View } from "./results/view.ts"
import { IMPACTS, STANDARDS, STEP_KINDS } from "./vocabulary.ts"

// The one definition of results.json: its types, and the source of results.v1.json.
// Import its parts from here, since the library's declarations replace this file alone (scripts/declare.ts).

export * from "./results/defect.ts"
export * from "./results/journey.ts"
export * from "./results/view.ts"
export * from "./results/waiver.ts"

export const RunSummary = Schema.Struct({
  id: Schema.String,
  startedAt: Schema.String,
  note: optional(Schema.String),
  status: Schema.Literals(["complete", "incomplete", "failed"]),
  passed: Schema.Boolean,
  views: count("Audited or partial."),
  violations: Schema.Record(Schema.Literals(IMPACTS), Schema.Int).annotate({ description: "Defects, by impact." }),
}).annotate({ identifier: "RunSummary" })
export type RunSummary = typeof RunSummary.Type

export const Verdict = Schema.Struct({
  step: Schema.String,
  passed: Schema.Boolean,
  reason: text("One sentence that says why."),
  defects: texts("The ids of the defects that fail it."),
}).annotate({ identifier: "Verdict" })
export type Verdict = typeof Verdict.Type

export const Remark = Schema.Struct({ step: optional(Schema.String), message: Schema.String }).annotate({
  identifier: "Remark",
})
export type Remark = typeof Remark.Type

export const Blocked = Schema.Struct({
  origin: Schema.String,
  cause: Schema.Literals(["more-private", "forbidden", "rebound", "elsewhere", "not-allowed"]).annotate({
    description:
      "Its address is more private than the site's; no run may reach it; its name has moved to another kind of address; a tab or pop-up was sent there, outside the run's origins; or an assistant ran the audit, and no person has allowed it.",
  }),
  reason: Schema.String,
  allowedBy: optional(text("The line of the recipe that would allow it, if one can.")),
  views: texts("The ids of the views that asked for it. None where the request came from a worker or a source."),
}).annotate({ identifier: "Blocked", description: "An origin that the run was kept from." })
export type Blocked = typeof Blocked.Type

export const TranscriptChange = Schema.Struct({
  file: text("The snapshot's name in the folder."),
  view: optional(text("The id of the view, unless it is gone.")),
  change: Schema.Literals(["changed", "new", "gone"]),
  diff: optional(texts("The lines of a unified diff from the snapshot to the transcript, for the first 100 changed.")),
}).annotate({ identifier: "TranscriptChange" })
export type TranscriptChange = typeof TranscriptChange.Type

export const Snapshots = Schema.Struct({
  folder: text("As the recipe gives it."),
  compared: count("The views that were compared."),
  updated: Schema.Boolean.annotate({ description: "The run has written these changes to the files." }),
  changes: Schema.Array(TranscriptChange),
}).annotate({ identifier: "Snapshots", description: "How the transcripts differ from their committed snapshots." })
export type Snapshots = typeof Snapshots.Type

export const ModelUse = Schema.Struct({
  step: Schema.String,
  model: text("As provider/model."),
  calls: count("Questions sent. The retries of one count once."),
  inputTokens: Schema.Int,
  outputTokens: Schema.Int,
}).annotate({ identifier: "ModelUse", description: "What one step asked of one model, in the whole run." })
export type ModelUse = typeof ModelUse.Type

export const Results = Schema.Struct({
  format: Schema.Literal(1),
  status: Schema.Literals(["complete", "incomplete", "failed"]).annotate({
    description: "Whether everything asked for was looked at. `failed` means that the run itself broke off.",
  }),
  error: optional(text("For failed: why the run broke off.")),
  run: Schema.Struct({
    id: Schema.String,
    name: Schema.String,
    site: text("The site's address, or the folder or file that was served, relative as `recipe` is."),
    note: optional(text("Its label in the history.")),
    recipe: optional(text("The recipe's file, relative to the repository's root, or else to the working folder.")),
    folder: optional(text("The folder that was served, relative to the same.")),
    standard: Schema.Literals(STANDARDS),
    startedAt: text("ISO 8601."),
    finishedAt: text("ISO 8601."),
    steps: Schema.Array(
      Schema.Struct({
        name: Schema.String,
        kind: Schema.Literals(STEP_KINDS),
        version: Schema.Int,
        options: optional(
          Schema.Record(Schema.String, Schema.Unknown).annotate({
            description:
              "Of an access step: as the recipe gives them, with variables unexpanded and other secrets not shown.",
          }),
        ),
      }),
    ),
    variables: optional(texts("The names of the environment variables that the recipe read.")),
  }),
  versions: Schema.Record(Schema.String, Schema.String).annotate({
    description: "Of curbcut, the browser, and the tools that checks used.",
  }),
  gate: Schema.Struct({ passed: Schema.Boolean, verdicts: Schema.Array(Verdict) }),
  coverage: Schema.Struct({
    audited: Schema.Int,
    partial: Schema.Int,
    failed: Schema.Int,
    skipped: count("All of them, though `views` lists at most 1,000 unvisited pages for each cause."),
    skippedBy: Schema.Record(Schema.String, Schema.Int).annotate({ description: "The skipped views, by cause." }),
  }),
  gaps: Schema.Array(Remark).annotate({
    description: "What makes the run incomplete, besides its views and journeys: an unreadable sitemap, a broken step.",
  }),
  notices: Schema.Array(Remark).annotate({ description: "Worth knowing, with no effect on the status." }),
  blocked: optional(Schema.Array(Blocked).annotate({ description: "At most 200." })),
  devices: Schema.Array(Device),
  views: Schema.Array(View),
  defects: Schema.Array(Defect).annotate({ description: "Violations first, then by impact, then by reach." }),
  journeys: Schema.Array(Journey),
  rules: optional(Schema.Array(Rule)),
  baseline: optional(
    Schema.Struct({ file: Schema.String, fixed: Schema.Array(PastDefect), notChecked: Schema.Array(PastDefect) }),
  ),
  filter: optional(
    Schema.Struct({
      rules: Schema.Array(Schema.String),
      impacts: Schema.Array(Schema.Literals(IMPACTS)),
      pages: Schema.Array(Schema.String),
      of: count("The defects of the whole run."),
    }).annotate({ description: "Present if these are only some of a run's defects. Its status and gate are whole." }),
  ),
  snapshots: optional(Snapshots),
  explanations: optional(Schema.Array(Explanation).annotate({ description: "With explain: in the order of work." })),
  models: optional(Schema.Array(ModelUse)),
  history: optional(
    Schema.Array(RunSummary).annotate({ description: "The latest earlier runs of the same name, oldest first." }),
  ),
}).annotate({ title: "Curbcut results, format 1" })
export type Results = typeof Results.Type
