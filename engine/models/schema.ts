import type { JsonSchema } from "../../schemas/step.ts"

// A provider refuses a schema with a keyword that it cannot enforce, such as `maxLength`. These are what all accept.

interface Known {
  readonly type?: unknown
  readonly description?: string
  readonly enum?: ReadonlyArray<unknown>
  readonly const?: unknown
  readonly properties?: Readonly<Record<string, JsonSchema>>
  readonly required?: ReadonlyArray<string>
  readonly items?: JsonSchema
  readonly anyOf?: ReadonlyArray<JsonSchema>
  readonly oneOf?: ReadonlyArray<JsonSchema>
}

function reduced(schema: Known, isStrict: boolean): JsonSchema {
  const { properties, required = [], items, description } = schema
  const values = "const" in schema ? [schema.const] : schema.enum
  const isText = values?.every((value) => typeof value === "string")
  const inner = (each: JsonSchema): JsonSchema => reduced(each, isStrict)
  const fields = Object.entries(properties ?? {}).map(([name, field]) => {
    const isNullable = isStrict && !required.includes(name)
    return [name, isNullable ? { anyOf: [inner(field), { type: "null" }] } : inner(field)] as const
  })
  return {
    type: schema.type ?? (isText ? "string" : undefined),
    description,
    enum: values,
    items: items && inner(items),
    anyOf: (schema.anyOf ?? schema.oneOf)?.map(inner),
    ...(properties && {
      properties: Object.fromEntries(fields),
      required: isStrict ? Object.keys(properties) : required,
      additionalProperties: false,
    }),
  }
}

export const portable = (schema: JsonSchema): JsonSchema => reduced(schema, false)

/** For OpenAI's strict mode, in which every property is required, and an optional one may be null. */
export const strict = (schema: JsonSchema): JsonSchema => reduced(schema, true)

const FREE_TEXT = new Set(["description", "title", "default", "examples", "enum", "const"])

/** A copy with `change` applied to the texts that a step wrote, as against keywords and the names of properties. */
export function withTexts(schema: JsonSchema, change: (text: string) => string): JsonSchema {
  const changed = (value: unknown): unknown =>
    typeof value === "string" ? change(value) : Array.isArray(value) ? value.map(changed) : value
  return JSON.parse(JSON.stringify(schema), (key, value: unknown) =>
    FREE_TEXT.has(key) ? changed(value) : value,
  ) as JsonSchema
}
