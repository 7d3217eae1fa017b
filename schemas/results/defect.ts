import * as Schema from "effect/Schema"
import { IMPACTS } from "../vocabulary.ts"
import { count, optional, text, texts } from "./fields.ts"
import { Waiver } from "./waiver.ts"

const Novelty = Schema.Literals(["new", "known"])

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
