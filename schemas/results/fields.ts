import * as Schema from "effect/Schema"

// Fields with the description that the published schema gives them.

export const text = (description: string): Schema.String => Schema.String.annotate({ description })
export const count = (description: string): Schema.Int => Schema.Int.annotate({ description })
export const texts = (description: string): Schema.$Array<Schema.String> =>
  Schema.Array(Schema.String).annotate({ description })
export const optional: typeof Schema.optionalKey = Schema.optionalKey
