import { propertiesOf, shorthandOf } from "../../schemas/shorthand.ts"
import type { Action, JsonSchema, Plugin, Step } from "../../schemas/step.ts"
import { STEP_KINDS } from "../../schemas/vocabulary.ts"
import { messageOf } from "../errors.ts"
import { assertSchema, validate } from "./validator.ts"
import { valueOf } from "./value.ts"

const text = { type: "string", minLength: 1 }
const flag = { type: "boolean" }
const method = { type: "string", pattern: "^\\[function\\]$", patternErrorMessage: "must be a function" }
const name = {
  type: "string",
  pattern: "^[a-zA-Z][\\w-]*$",
  patternErrorMessage: "must be a letter followed by letters, digits, - or _",
}
const file = {
  type: "string",
  pattern: "^(?!\\.+$)[^/\\\\]+$",
  patternErrorMessage: "must be a file's name with no folder, such as report.txt",
}

const listOf = (required: Record<string, object>, optional: Record<string, object> = {}): JsonSchema => ({
  type: "array",
  items: { type: "object", properties: { ...required, ...optional }, required: Object.keys(required) },
})

const configurable = { options: { type: "object" }, shorthand: text }

const PLUGIN: JsonSchema = {
  type: "object",
  properties: {
    apiVersion: { const: 1 },
    steps: listOf(
      { name, kind: { enum: STEP_KINDS }, version: { type: "integer" }, description: text, run: method },
      {
        ...configurable,
        example: text,
        implied: flag,
        disturbs: flag,
        needs: method,
        reuse: method,
        setUp: method,
        describe: method,
        reads: method,
        opens: method,
        verify: method,
        rules: method,
        prepare: method,
        precedes: { type: "array", items: text },
        keepsBaseline: flag,
        itinerary: method,
        unfinished: method,
      },
    ),
    actions: listOf(
      { name, description: text, run: method },
      { ...configurable, secrets: { type: "array", items: text } },
    ),
    reporters: listOf({ name, description: text, file, render: method }),
  },
  required: ["apiVersion"],
}

/** The part of a live object that a schema speaks of, as JSON. Its other properties are the plugin's own business. */
function outline(live: unknown, schema: JsonSchema | undefined): unknown {
  if (typeof live === "function") return "[function]"
  if (typeof live !== "object" || live === null) return live
  if (Array.isArray(live)) return schema?.items ? live.map((item) => outline(item, schema.items as JsonSchema)) : []
  const properties = Object.entries(propertiesOf(schema))
  return Object.fromEntries(properties.map(([key, inner]) => [key, outline(Reflect.get(live, key), inner)]))
}

/** What keeps a module's default export from being a plugin, each as a sentence. */
export function faultsOfPlugin(exported: unknown): Array<string> {
  if (typeof exported !== "object" || exported === null || Array.isArray(exported)) {
    return ["Its default export must be an object, such as { apiVersion: 1, steps: [...] }."]
  }
  const faults: Array<string> = []
  validate(PLUGIN, valueOf(outline(exported, PLUGIN)), "default", (message) => void faults.push(message))
  if (faults.length > 0) return faults

  const { steps = [], actions = [], reporters = [] } = exported as Plugin
  if (steps.length + actions.length + reporters.length === 0) return ["It has no steps, actions or reporters."]
  return [...steps, ...actions].flatMap(faultsOfOptions)
}

function faultsOfOptions(owner: Step | Action): Array<string> {
  try {
    if (owner.options) assertSchema(owner.options)
  } catch (error) {
    return [`The options of ${owner.name} are not a usable JSON Schema (draft 7): ${messageOf(error)}.`]
  }
  if (owner.shorthand === undefined || shorthandOf(owner)) return []
  return [`The shorthand of ${owner.name} is "${owner.shorthand}", which is not among the properties of its options.`]
}
