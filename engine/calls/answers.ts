import * as Schema from "effect/Schema"
import { Defect, Device, Results, Waiver, OutlineEntry } from "../../schemas/results.ts"
import { IMPACTS, OUTCOMES, SKIP_CAUSES } from "../../schemas/vocabulary.ts"

// What each kind of step must give. A plugin is untyped, and a misspelt impact must not slip under the gate.

const { optional } = Schema
const Text = optional(Schema.String)
const Texts = optional(Schema.Array(Schema.String))
const Count = optional(Schema.Number.check(Schema.isGreaterThanOrEqualTo(0)))
const Callable = Schema.declare((value): value is () => unknown => typeof value === "function", {
  expected: "a function",
})
const TextMap = optional(Schema.Record(Schema.String, Schema.String))
const Skip = optional(Schema.Struct({ cause: Schema.Literals(SKIP_CAUSES), reason: Schema.String }))

const Login = optional(Schema.Struct({ cookies: Schema.Array(Schema.Unknown), origins: Schema.Array(Schema.Unknown) }))

export const Access = Schema.Struct({
  user: Text,
  headers: TextMap,
  saved: Login,
  earlier: Login,
  prepare: optional(Callable),
  signIn: optional(Callable),
  isSignedIn: optional(Callable),
  loginPage: Text,
  home: Text,
})

export const Source = Schema.Struct({
  pages: optional(Schema.Array(Schema.Struct({ url: Schema.String, foundOn: Text, skip: Skip }))),
  follow: optional(Schema.Struct({ depth: Count, maxPerKind: Count, skip: optional(Callable) })),
  include: Texts,
  excludes: optional(Callable),
  users: Texts,
  maxPages: Count,
  rateLimit: Count,
  gaps: Texts,
  notices: Texts,
})

export const Variants = Schema.Struct({
  devices: optional(Schema.Array(Device)),
  states: optional(
    Schema.Array(
      Schema.Struct({
        name: Schema.NonEmptyString,
        pages: Texts,
        devices: Texts,
        users: Texts,
        on: optional(Callable),
        reach: Callable,
      }),
    ),
  ),
  explorer: optional(Schema.Struct({ maxStates: Schema.Number, pages: Texts, find: Callable, open: Callable })),
})

export const Openings = Schema.Array(
  Schema.Struct({ key: Schema.String, name: Schema.NonEmptyString, family: Text, skip: Skip }),
)

export const Opened = Schema.UndefinedOr(Schema.Struct({ skip: Skip, unchecked: Texts }))

const Element = optional(Schema.Struct({ frame: Schema.String, index: Schema.Int }))

const Finding = Schema.Struct({
  rule: Schema.NonEmptyString,
  impact: Schema.Literals(IMPACTS),
  message: Schema.String,
  kind: optional(Defect.fields.kind),
  selector: Text,
  element: Element,
  sameAs: Texts,
  title: Text,
  fix: Text,
  helpUrl: Text,
  wcag: Texts,
  act: Texts,
  cause: Text,
  measured: optional(Schema.Record(Schema.String, Schema.Union([Schema.String, Schema.Finite, Schema.Boolean]))),
})

export const Checked = Schema.Struct({
  findings: Schema.Array(Finding),
  acquittals: optional(Schema.Array(Schema.Struct({ rule: Schema.String, element: Element, reason: Schema.String }))),
  applied: Texts,
  omitted: Texts,
  deferred: Texts,
  transcript: Texts,
  outline: optional(Schema.Array(OutlineEntry)),
  unchecked: Texts,
  versions: TextMap,
})

export const SetUp = Schema.UndefinedOr(Schema.Struct({ env: TextMap }))

export const Announcements = Schema.Array(
  Schema.NullOr(Schema.Struct({ phrase: Schema.String, isWithin: optional(Schema.Boolean) })),
)

export const Said = Schema.Array(Schema.String)

export const Rules = Schema.Array(
  Schema.Struct({ rule: Schema.NonEmptyString, title: Text, wcag: Texts, act: Texts, helpUrl: Text }),
)

export const Revisits = Schema.Array(Schema.Struct({ page: Schema.String, user: Text }))

export const Travelled = Schema.Struct({
  outcome: Schema.Literals(OUTCOMES),
  reason: Text,
  replay: optional(Schema.Record(Schema.String, Schema.Unknown)),
})

export const Judgement = Schema.UndefinedOr(
  Schema.Struct({
    defects: optional(Schema.Array(Defect)),
    baseline: Results.fields.baseline,
    snapshots: Results.fields.snapshots,
    explanations: Results.fields.explanations,
    gaps: Texts,
    waivedViews: optional(Schema.Record(Schema.String, Waiver)),
    verdict: optional(Schema.Struct({ passed: Schema.Boolean, reason: Schema.String, defects: Texts })),
    notices: Texts,
  }),
)
