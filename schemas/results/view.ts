import * as Schema from "effect/Schema"
import { OUTLINE_KINDS, SKIP_CAUSES, VIEW_STATUSES } from "../vocabulary.ts"
import { count, optional, text, texts } from "./fields.ts"
import { Waiver } from "./waiver.ts"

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
