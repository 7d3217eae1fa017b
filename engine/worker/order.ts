import * as Schema from "effect/Schema"
import type { PlannedStep } from "../recipe/recipe.ts"

// All that a worker is told of a run. It is data: no secret, no code, no command, and nothing that needs a shared disk.

const Names = Schema.Array(Schema.String)
const Data = Schema.Record(Schema.String, Schema.Unknown)

export const Order = Schema.Struct({
  /** Curbcut's version. Every version must keep this field, since it says whether the rest can be read. */
  curbcut: Schema.String,
  /** As a recipe's top level has them, with variables unexpanded. Any other key is dropped as the order is read. */
  settings: Schema.Struct({
    name: Schema.String,
    site: Schema.String.check(Schema.isPattern(/^https?:\/\//)),
    standard: Schema.String,
    allow: Names,
    limits: Data,
    models: Data,
    evidence: Data,
    network: Schema.Struct({
      ca: Schema.optionalKey(Schema.String),
      clientCertificate: Schema.optionalKey(Schema.Record(Schema.String, Schema.String)),
      selfSigned: Schema.optionalKey(Schema.Boolean),
    }),
  }),
  steps: Schema.Array(
    Schema.Struct({
      name: Schema.String,
      version: Schema.Finite,
      options: Schema.Unknown,
      /** Where each map in the options was written, by its path, for the messages that name a line. */
      places: Schema.Record(Schema.String, Schema.Struct({ file: Schema.String, line: Schema.Int })),
    }),
  ),
  /** They are only compared with those that the worker has loaded. */
  plugins: Schema.Array(Schema.Struct({ name: Schema.String, digest: Schema.String })),
  /** Those that each worker must take from its own environment. */
  variables: Names,
  /** The values of those that the recipe calls public. */
  publicValues: Schema.Record(Schema.String, Schema.String),
  /** From the judges, which read files that a worker does not have. */
  selectors: Names,
  /** The source steps that judge links. */
  followers: Names,
  rateLimit: Schema.optionalKey(Schema.Finite),
  /** Of what the steps decided for the submitter. They must decide the same for a worker. */
  plan: Schema.Struct({ users: Names, devices: Names, states: Names, gaps: Schema.Int }),
  trace: Schema.optionalKey(Schema.Struct({ traceId: Schema.String, spanId: Schema.String, sampled: Schema.Boolean })),
})
export type Order = typeof Order.Type

/** Judges and outputs are the submitter's alone. */
export const travels = ({ step }: Pick<PlannedStep, "step">): boolean => step.kind !== "judge" && step.kind !== "output"
