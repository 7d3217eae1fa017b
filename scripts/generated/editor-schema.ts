import { personaFileSchema } from "../../schemas/persona/definition.ts"
import { ACTION_REF, RECIPE_VERSION, recipeSchema, REPORTER_REF } from "../../schemas/recipe.ts"
import { propertiesOf, shorthandOf } from "../../schemas/shorthand.ts"
import type { Action, JsonSchema, Plugin, Step } from "../../schemas/step.ts"

// A recipe as an editor sees it: before variables and shorthands are expanded, and without knowing its plugins.

const definition = (name: string): JsonSchema => ({ $ref: `#/definitions/${name}` })
const VARIABLE = { type: "string", pattern: "\\$\\{[A-Za-z_]\\w*(:-[^{}]*)?\\}" }
const EMPTY = { type: "null" }

const SUBSCHEMAS = new Set(["items", "additionalProperties", "anyOf", "oneOf", "allOf", "then", "else"])
const SUBSCHEMA_MAPS = new Set(["properties", "patternProperties", "definitions", "$defs"])

const mapValues = (object: object, change: (value: unknown, key: string) => unknown): JsonSchema =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value, key)]))

/** Widens a schema that ajv enforces after expansion. `home` is the definition that its own `#` now means. */
function asWritten(schema: JsonSchema, home: string): JsonSchema {
  if (schema.$ref === ACTION_REF) return { ...schema, ...definition("action") }
  if (schema.$ref === REPORTER_REF) return { ...schema, ...definition("reporter") }
  if (typeof schema.$ref === "string") return { ...schema, ...definition(home + schema.$ref.slice(1)) }

  const inner = (value: unknown): unknown => {
    if (Array.isArray(value)) return value.map(inner)
    return typeof value === "object" && value !== null ? asWritten(value as JsonSchema, home) : value
  }
  // Strict validators refuse the keyword `patternErrorMessage`.
  const { patternErrorMessage: _message, ...standard } = schema
  const widened = mapValues(standard, (value, keyword) => {
    if (SUBSCHEMA_MAPS.has(keyword)) return mapValues(value as object, inner)
    return SUBSCHEMAS.has(keyword) ? inner(value) : value
  })
  const refusesVariable =
    ["integer", "number", "boolean"].includes(String(schema.type)) || schema.enum || schema.pattern || schema.format
  return refusesVariable ? either(widened, definition("variable")) : widened
}

/** Editors show the description and the default of the outermost schema. */
function either({ description, default: fallback, ...first }: JsonSchema, ...others: Array<JsonSchema>): JsonSchema {
  return { description, default: fallback, anyOf: [first, ...others] }
}

const needsOptions = ({ options }: Step | Action): boolean =>
  Array.isArray(options?.required) && options.required.length > 0

function optionsOf(callee: Step | Action, home: string): JsonSchema {
  const forms: Array<JsonSchema> = [definition(home)]
  const shorthand = shorthandOf(callee)
  if (shorthand) {
    const option = `${home}/properties/${shorthand.name}`
    const spellings = [option, ...(shorthand.takesList && shorthand.schema.items ? [`${option}/items`] : [])]
    forms.push({ not: { type: "object" }, anyOf: spellings.map(definition) })
  }
  if (!needsOptions(callee)) forms.push(EMPTY)
  return { description: callee.description, anyOf: forms }
}

/** A map with a property for each name gives far fewer errors than alternatives over all of them. */
function callDefinitions(noun: string, callees: ReadonlyArray<Step | Action>): JsonSchema {
  const home = ({ name }: Step | Action): string => `${noun}-${name}`
  const neverBare = callees.filter(needsOptions).map(({ name }) => name)
  const call = {
    anyOf: [
      ...callees
        .filter((callee) => !needsOptions(callee))
        .map(({ name, description }) => ({ const: name, description })),
      { type: "string", ...(neverBare.length > 0 && { not: { enum: neverBare } }) },
      {
        type: "object",
        minProperties: 1,
        maxProperties: 1,
        properties: Object.fromEntries(callees.map((callee) => [callee.name, optionsOf(callee, home(callee))])),
      },
    ],
  }
  const options = callees.map((callee) => [
    home(callee),
    asWritten(callee.options ?? { type: "object", maxProperties: 0 }, home(callee)),
  ])
  return { [noun]: call, ...Object.fromEntries(options) }
}

export const personaEditorSchema = (): JsonSchema => ({
  ...asWritten(personaFileSchema, ""),
  definitions: { variable: VARIABLE },
})

export function editorSchema({ steps = [], actions = [], reporters = [] }: Plugin): JsonSchema {
  const { version, ...optional } = propertiesOf(asWritten(recipeSchema, ""))
  const withSteps = { ...optional, steps: { ...optional.steps, items: definition("step") } }
  return {
    title: `Curbcut recipe, version ${RECIPE_VERSION}`,
    ...recipeSchema,
    properties: { version, ...mapValues(withSteps, (schema) => either(schema as JsonSchema, EMPTY)) },
    // A base, or a recipe that extends one, may lack any other key.
    required: ["version"],
    definitions: {
      variable: VARIABLE,
      reporter: {
        anyOf: [...reporters.map(({ name, description }) => ({ const: name, description })), { type: "string" }],
      },
      ...callDefinitions("step", steps),
      ...callDefinitions("action", actions),
    },
  }
}
