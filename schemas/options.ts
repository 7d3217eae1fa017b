import type { FromSchema, JSONSchema } from "json-schema-to-ts"

type References = [{ $id: "curbcut:action"; type: "object" }, { $id: "curbcut:reporter"; type: "string" }]

/** The type of a step's options, from their one definition: a JSON Schema written `as const`. */
export type OptionsOf<S extends JSONSchema> = FromSchema<S, { references: References }>
