import type { ErrorObject } from "ajv"
import { narrowAlternatives } from "./alternatives.ts"
import { nearest, suggest } from "./suggest.ts"
import { isMap, isText, quote, show, valueAt, type Path, type Place, type Value } from "./value.ts"

export interface Explanation {
  readonly message: string
  readonly place?: Place
}

const TYPES: Readonly<Record<string, string>> = {
  string: "text",
  number: "a number",
  integer: "a whole number",
  boolean: "true or false",
  array: "a list",
  object: "a map",
  null: "empty",
}

const BOUNDS: Readonly<Record<string, string>> = { ">=": "at least", "<=": "at most", ">": "above", "<": "below" }

/** A JSON Pointer's keys: RFC 6901, section 4. */
export function pathOf(pointer: string): Path {
  const keys = pointer.split("/").slice(1)
  return keys.map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"))
}

export const commentAdvice = (comment: string): string =>
  `YAML reads an unquoted # as the start of a comment. If it is the value, quote it: ${quote(comment)}.`

/** Turns ajv's errors about `root` into one sentence for each bad value. `owner` is empty for the top level. */
export function explainErrors(errors: ReadonlyArray<ErrorObject>, root: Value, owner: string): Array<Explanation> {
  const byValue = Map.groupBy(narrowAlternatives(errors), ({ instancePath }) => instancePath)
  return [...byValue].flatMap(([pointer, all]) => {
    const path = pathOf(pointer)
    const value = valueAt(root, path) ?? { content: all[0]?.data, place: root.place }
    if (value.broken) return []
    const subject = nameOf(owner, path)
    return essential(all).map((error) => explain(error, value, subject))
  })
}

function nameOf(owner: string, path: Path): string {
  const keys = path.map((key) => (/^\d+$/.test(key) ? `[${key}]` : `.${key}`))
  return `${owner}${keys.join("")}`.replace(/^\./, "")
}

const keysOf = (error: ErrorObject): Array<string> => Object.keys(error.parentSchema?.properties ?? {})

/** Of the errors about one value, those that need a fix of their own. */
function essential(errors: ReadonlyArray<ErrorObject>): Array<ErrorObject> {
  const of = (keyword: string): Array<ErrorObject> => errors.filter((error) => error.keyword === keyword)
  const unknown = of("additionalProperties")
  const misspelt = new Set(unknown.map((error) => nearest(error.params.additionalProperty, keysOf(error))))
  const missing = of("required").filter(({ params }) => !misspelt.has(params.missingProperty))
  if (unknown.length + missing.length > 0) return [...unknown, ...missing]
  return [...of("enum"), ...errors].slice(0, 1)
}

function explain(error: ErrorObject, value: Value, subject: string): Explanation {
  if (error.keyword === "additionalProperties") {
    const key: string = error.params.additionalProperty
    const fault = subject ? `${subject} has no option ${quote(key)}.` : `A recipe has no key ${quote(key)}.`
    const advice = /^\w+:\S/.test(key) ? " Put a space after the colon." : suggest(key, keysOf(error))
    return { message: fault + advice, place: valueAt(value, [key])?.keyPlace }
  }
  const place = isMap(value) || value.content === null ? (value.keyPlace ?? value.place) : value.place
  if (value.comment) return { message: `${subject} is empty. ${commentAdvice(value.comment)}`, place: value.place }
  return { message: `${subject} ${demand(error, value)}`, place }
}

function demand({ keyword, params, parentSchema, message }: ErrorObject, value: Value): string {
  const instead = value.content === null ? ", but it is empty." : `, not ${show(value)}.`
  const ownWords: unknown = parentSchema?.patternErrorMessage
  if (typeof ownWords === "string" && (keyword === "pattern" || keyword === "type")) return ownWords + instead
  switch (keyword) {
    case "type": {
      const types: Array<string> = [params.type].flat()
      return `must be ${types.map((type) => TYPES[type]).join(" or ")}${instead}${typeAdvice(types, value)}`
    }
    case "enum": {
      const written = isText(value) && value.template === undefined ? value.content : undefined
      const choices: Array<string> = params.allowedValues.map(String)
      const advice = written && choices.includes(written) ? " Write it without quotes." : suggest(written, choices)
      return `cannot be ${show(value)}.${advice || " See the step's documentation for the choices."}`
    }
    case "const":
      return `must be ${JSON.stringify(params.allowedValue)}${instead}`
    case "required":
      return `needs ${params.missingProperty}.`
    case "minimum":
    case "maximum":
    case "exclusiveMinimum":
    case "exclusiveMaximum":
      return `must be ${BOUNDS[params.comparison]} ${params.limit}${instead}`
    case "minLength":
    case "minItems":
    case "minProperties":
      return params.limit === 1 ? "must not be empty." : `${message}.`
    case "uniqueItems":
      return `lists ${show(valueAt(value, [String(params.i)]) ?? value)} twice. Keep one.`
    case "oneOf":
      return "mixes options that exclude each other. Keep one way."
    default:
      return `${message?.replace("NOT", "not")}.`
  }
}

function typeAdvice(types: ReadonlyArray<string>, value: Value): string {
  if (value.content === null || value.place === undefined) return ""
  if (types.includes("array")) return " Put it in [ ], or start each item with a dash."
  return types.includes("string") && !isMap(value) ? " If it is meant as text, quote it." : ""
}
