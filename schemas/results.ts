import * as Schema from "effect/Schema"
import { Explanation } from "./explanation.ts"
import { IMPACTS, OUTCOMES, OUTLINE_KINDS, SKIP_CAUSES, STANDARDS, STEP_KINDS, VIEW_STATUSES } from "./vocabulary.ts"

// The one definition of results.json: its types, and the source of results.v1.json.

const text = (description: string): Schema.String => Schema.String.annotate({ description })
const count = (description: string): Schema.Int => Schema.Int.annotate({ description })
const texts = (description: string): Schema.$Array<Schema.String> =>
  Schema.Array(Schema.String).annotate({ description })
const optional = Schema.optionalKey

export const Device = Schema.Struct({
  name: Schema.String,
  viewport: Schema.Struct({ width: Schema.Int, height: Schema.Int }),
  userAgent: optional(Schema.String),
  deviceScaleFactor: optional(Schema.Finite),
  isMobile: optional(Schema.Boolean),
  hasTouch: optional(Schema.Boolean),
  colorScheme: optional(Schema.Literals(["light", "dark"])),
  reducedMotion: optional(Schema.Literals(["reduce", "no-preference"])),
  forcedColors: optional(Schema.Literals(["active", "none"])),
  locale: optional(Schema.String),
  network: optional(
    Schema.Struct({ latency: Schema.Finite, download: Schema.Finite, upload: Schema.Finite }).annotate({
      description: "A slow network: milliseconds added to each request, and kilobits a second each way.",
    }),
  ),
}).annotate({ identifier: "Device", description: "The conditions under which a view was loaded." })
export type Device = typeof Device.Type

export const Waiver = Schema.Struct({
  reason: Schema.String,
  expires: optional(text("The last day on which it holds, as YYYY-MM-DD.")),
}).annotate({ identifier: "Waiver", description: "What it is on stays visible, and fails nothing." })

export type Waiver = typeof Waiver.Type

const Novelty = Schema.Literals(["new", "known"])

export const OutlineEntry = Schema.Struct({
  kind: Schema.Literals(OUTLINE_KINDS),
  role: Schema.String,
  name: Schema.String,
  level: optional(count("Of a heading.")),
  at: count("The place of its phrase in the transcript, from 0."),
}).annotate({ identifier: "OutlineEntry", description: "Something that a screen reader's user can jump to." })
export type OutlineEntry = typeof OutlineEntry.Type

export const Settlement = Schema.Struct({
  rule: text("The rule that reported them, as STEP/RULE."),
  kind: Schema.Literals(["violation", "review"]).annotate({ description: "What that rule took them for." }),
  by: text("The step that looked closer."),
  reason: Schema.String,
  selectors: texts("The elements."),
}).annotate({ identifier: "Settlement", description: "Findings that another check has disproved or decided." })
export type Settlement = typeof Settlement.Type

export const TabOrder = Schema.Struct({
  file: text("A screenshot of the top of the page, relative to results.json."),
  width: Schema.Finite,
  height: Schema.Finite,
  total: count("The stops of the whole page."),
  stops: Schema.Array(
    Schema.Struct({
      number: count("Its place in the order, from 1."),
      label: Schema.String,
      x: Schema.Finite,
      y: Schema.Finite,
      width: Schema.Finite,
      height: Schema.Finite,
    }),
  ).annotate({ description: "Those that lie in the picture, in its units. At most 150." }),
}).annotate({ identifier: "TabOrder", description: "With keyboard, on a run's first pages: where Tab stops." })
export type TabOrder = typeof TabOrder.Type

export const View = Schema.Struct({
  id: text("The same on every run, host and port."),
  url: text("The address asked for."),
  page: optional(text("The page's identity: one spelling of its address, without the site's origin.")),
  finalUrl: optional(text("Where the browser ended up, if that is another address.")),
  title: optional(Schema.String),
  device: text("The name of one of `devices`."),
  state: Schema.String,
  user: optional(text("Who saw it, where the recipe names its users.")),
  actions: optional(
    Schema.Array(Schema.Record(Schema.String, Schema.Unknown)).annotate({
      description: "What leads to the state, as a recipe would give it: from `url`, or from a blank page in a journey.",
    }),
  ),
  journey: optional(text("The journey of which it is a stage.")),
  unscripted: optional(
    Schema.Boolean.annotate({ description: "A persona chose the way here. It has no part in the status or the gate." }),
  ),
  explored: optional(
    Schema.Boolean.annotate({ description: "Its state was found unaided, and named after the page." }),
  ),
  screenshot: optional(
    text("A file, relative to results.json: a journey's stage, or the page where an action failed."),
  ),
  status: Schema.Literals(VIEW_STATUSES),
  reason: optional(text("For all but audited: the cause, and what to do about it.")),
  cause: optional(Schema.Literals(SKIP_CAUSES).annotate({ description: "For skipped: the rule that left it out." })),
  httpStatus: optional(count("For a dead address: what the server answered.")),
  omitted: optional(texts("Rules of the run that were not run on this view, each as STEP/RULE.")),
  spared: optional(texts("At a journey's stage: the steps that were not run, since they would have disturbed it.")),
  settled: optional(Schema.Array(Settlement)),
  reused: optional(
    texts("The checks whose results are an earlier run's, since nothing that decides them has changed."),
  ),
  foundOn: optional(text("The page that links here, or the sitemap that lists it.")),
  waiver: optional(Waiver),
  transcript: optional(texts("With screen-reader or live-reader: the phrases of the whole view, in reading order.")),
  outline: optional(Schema.Array(OutlineEntry)),
  tabOrder: optional(TabOrder),
  otherTranscripts: optional(
    Schema.Record(Schema.String, Schema.Array(Schema.String)).annotate({
      description: "By step, where more than one has read the view: such as live-reader's, beside screen-reader's.",
    }),
  ),
  transcriptFile: optional(
    text("In a very large run, in place of `transcript` and `outline`: a file of gzipped JSON that holds both."),
  ),
  heard: optional(texts("With screen-reader: what was announced during the actions of a state, or of a stage.")),
  notes: optional(texts("What was not waited for, such as a request that never ended.")),
}).annotate({ identifier: "View", description: "One page, on one device, in one state, as one user." })
export type View = typeof View.Type

const Row = Schema.Struct({
  list: count("The same for the rows of one list, among one rule's findings in one view."),
  row: count("Which row of that list."),
  loose: optional(Schema.Boolean.annotate({ description: "Nothing but its tag makes it like its siblings." })),
}).annotate({
  identifier: "Row",
  description: "One of several like siblings: a row of a list, table or grid of cards.",
})
export type Row = typeof Row.Type

export const Occurrence = Schema.Struct({
  view: text("The id of the view."),
  selector: text("Matches this element alone. ` >>> ` steps into a frame or a shadow root."),
  html: text("The element's markup, shortened if it is long."),
  path: text("The element's ancestors, from the root down."),
  component: text("What identifies the element, apart from its text, position and generated names."),
  rows: optional(Schema.Array(Row).annotate({ description: "The rows that hold the element, outermost first." })),
  trait: optional(text("A hash of what tells the element from others of its tag: its id, its target or its text.")),
  within: optional(texts("The selectors that a judge asked about, and that match the element or one around it.")),
  message: text("Why the element fails, or what a person must decide."),
  measured: optional(Schema.Record(Schema.String, Schema.Union([Schema.String, Schema.Finite, Schema.Boolean]))),
  unscripted: optional(Schema.Boolean.annotate({ description: "It is in a persona's view, and never gates." })),
  baseline: optional(Novelty),
  match: optional(text("With a baseline: why it is known, or why it is new.")),
  waiver: optional(Waiver),
  announcement: optional(
    Schema.NullOr(Schema.String).annotate({
      description: "With screen-reader: what is heard at the element. Null if a reader never reaches it.",
    }),
  ),
  announcedWithin: optional(
    Schema.Boolean.annotate({ description: "The announcement is that of an ancestor, within which it is read." }),
  ),
  frame: optional(text("The address of the frame that holds the element, if it is not in the page itself.")),
}).annotate({ identifier: "Occurrence", description: "One finding: what one check saw on one element in one view." })
export type Occurrence = typeof Occurrence.Type

const Box = Schema.Struct({ x: Schema.Finite, y: Schema.Finite, width: Schema.Finite, height: Schema.Finite }).annotate(
  { identifier: "Box" },
)
export type Box = typeof Box.Type

export const Evidence = Schema.Struct({
  view: text("The view of the occurrence that this shows."),
  selector: text("The selector of the occurrence that this shows."),
  node: optional(
    Schema.Struct({
      role: Schema.String,
      name: Schema.String,
      ignored: Schema.Boolean,
      properties: Schema.Record(Schema.String, Schema.String),
    }).annotate({ description: "The element in the browser's accessibility tree." }),
  ),
  screenshot: optional(
    Schema.Struct({
      file: text("Relative to results.json."),
      width: Schema.Finite,
      height: Schema.Finite,
      element: Box.annotate({ description: "Where the element lies in the picture, in the same units." }),
    }),
  ),
  image: optional(
    Schema.Struct({ file: text("Relative to results.json."), url: Schema.String }).annotate({
      description: "The image at fault, where the recipe asks for it.",
    }),
  ),
}).annotate({ identifier: "Evidence", description: "A closer look at one occurrence of a defect." })
export type Evidence = typeof Evidence.Type

export const Defect = Schema.Struct({
  id: text("The same on every run, host and port."),
  rule: Schema.String,
  step: Schema.String,
  kind: Schema.Literals(["violation", "review"]).annotate({ description: "Only violations gate." }),
  impact: Schema.Literals(IMPACTS),
  title: text("What the rule asks for."),
  cause: optional(text("What sets it apart from other faults of its rule, such as a pair of colours.")),
  fix: optional(text("How to mend it.")),
  helpUrl: optional(Schema.String),
  wcag: texts("Success criteria, such as 4.1.2. None for a best practice."),
  act: texts("W3C ACT rule ids."),
  baseline: optional(
    Novelty.annotate({ description: "With a baseline: new if any occurrence that is not waived is." }),
  ),
  unscripted: optional(Schema.Boolean.annotate({ description: "Only a persona met it: every occurrence is." })),
  waiver: optional(Waiver.annotate({ description: "Present if every occurrence is waived." })),
  evidence: optional(Evidence),
  occurrences: Schema.Array(Occurrence),
}).annotate({ identifier: "Defect", description: "The findings that one fix would mend." })
export type Defect = typeof Defect.Type

export const Rule = Schema.Struct({
  rule: Schema.String,
  step: Schema.String,
  title: Schema.String,
  wcag: Defect.fields.wcag,
  act: Defect.fields.act,
  helpUrl: optional(Schema.String),
  applied: count("The views in which it found something to test."),
}).annotate({ identifier: "Rule", description: "A rule that the run's checks ran." })
export type Rule = typeof Rule.Type

export const PastDefect = Schema.Struct({
  id: Schema.String,
  rule: Schema.String,
  step: Schema.String,
  kind: optional(Defect.fields.kind),
  impact: Schema.Literals(IMPACTS),
  title: Schema.String,
  component: Schema.String,
  pages: texts("Where it was, relative to the site. Some of them, if they were many."),
  reason: text("Why it counts as fixed, or why it could not be checked."),
}).annotate({ identifier: "PastDefect", description: "A known defect that this run did not see." })
export type PastDefect = typeof PastDefect.Type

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

const ActionCall = Schema.Record(Schema.String, Schema.Unknown)

export const Move = Schema.Struct({
  url: text("The address after it."),
  actions: Schema.Array(ActionCall).annotate({ description: "What was tried, as a recipe would give it." }),
  summary: optional(text("What happened in place of an action, such as the model's claim to be done.")),
  thought: optional(text("The model's reason. It is not verified.")),
  trouble: optional(text("What the engine refused or held back, or what went wrong.")),
  view: optional(text("The id of the view, where it led to a state that was new.")),
  screenshot: optional(text("A file, relative to results.json.")),
}).annotate({ identifier: "Move", description: "One step of a persona's journey." })
export type Move = typeof Move.Type

export const Observation = Schema.Struct({
  text: Schema.String,
  move: count("The place in `moves` of the step at which it was made, from 0."),
}).annotate({ identifier: "Observation", description: "A model's opinion. It is no defect, and never gates." })
export type Observation = typeof Observation.Type

export const Journey = Schema.Struct({
  name: Schema.String,
  step: Schema.String,
  device: Schema.String,
  user: optional(Schema.String),
  outcome: Schema.Literals(OUTCOMES),
  reason: optional(Schema.String),
  views: texts("The ids of its stages, in order."),
  unscripted: optional(Schema.Boolean.annotate({ description: "A model chose its path." })),
  goal: optional(Schema.String),
  model: optional(text("As provider/model.")),
  usage: optional(Schema.Struct({ calls: Schema.Int, inputTokens: Schema.Int, outputTokens: Schema.Int })),
  attempt: optional(count("With `repeat`: which attempt this is, from 1.")),
  successRate: optional(
    Schema.Struct({ achieved: Schema.Int, of: Schema.Int }).annotate({
      description: "With `repeat`: over all its attempts on this device and as this user, but for those that failed.",
    }),
  ),
  moves: optional(Schema.Array(Move).annotate({ description: "The path taken. The first is the start." })),
  observations: optional(Schema.Array(Observation)),
  replay: optional(
    Schema.Record(Schema.String, Schema.Unknown).annotate({
      description: "If it was achieved: the options of a `flow` that takes the same path.",
    }),
  ),
}).annotate({ identifier: "Journey" })
export type Journey = typeof Journey.Type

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
