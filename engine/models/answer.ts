import { Ajv, type ValidateFunction } from "ajv"
import type { JsonSchema, Reply } from "../../schemas/step.ts"
import type { Completion } from "./client.ts"
import { quoted } from "./faults.ts"

const ajv = new Ajv({ strict: false, validateSchema: false, logger: false, code: { optimize: false } })
const validators = new WeakMap<JsonSchema, ValidateFunction>()

/** Throws for a schema that is not valid. */
export function validatorOf(schema: JsonSchema): ValidateFunction {
  const validate = validators.get(schema) ?? ajv.compile(schema)
  validators.set(schema, validate)
  // ajv would keep each schema for good, and a step may make one for every question.
  ajv.removeSchema(schema)
  return validate
}

/** An endpoint that ignores the schema leaves the model free to put its JSON in a Markdown block. */
const FENCED = /^```(?:json)?\s(.*)```$/s

function read<Answer>(name: string, text: string, validate: ValidateFunction): Reply<Answer> {
  const json = FENCED.exec(text.trim())?.[1] ?? text
  const nonsense = (what: string): Reply<Answer> => ({
    fault: { kind: "nonsense", message: `The answer of ${name} ${what}. If that recurs, try a more capable model.` },
  })
  let readings: Array<unknown>
  try {
    readings = [JSON.parse(json, (_, value: unknown) => value ?? undefined), JSON.parse(json)]
  } catch {
    return nonsense(text.trim() === "" ? "is empty" : `is not JSON: ${quoted(text)}`)
  }
  const [withoutNulls, whole] = readings
  if (validate(withoutNulls)) return { answer: withoutNulls as Answer }
  const problem = ajv.errorsText(validate.errors?.slice(0, 1), { dataVar: "answer" })
  return validate(whole) ? { answer: whole as Answer } : nonsense(`is not what was asked for: ${problem}`)
}

export function replyOf<Answer>(name: string, { text, stop }: Completion, validate: ValidateFunction): Reply<Answer> {
  switch (stop) {
    case "refusal":
      return { fault: { kind: stop, message: `${name} declined to answer${text ? `: ${quoted(text)}` : ""}.` } }
    case "cut-off":
      return { fault: { kind: stop, message: `The answer of ${name} was cut off at its limit of tokens.` } }
    case "too-long":
      return { fault: { kind: stop, message: `The prompt left ${name} no room to answer. Use a larger context.` } }
    case "nonsense":
      return { fault: { kind: stop, message: `${name} could not keep its answer to the form that was asked for.` } }
    case undefined:
      return read(name, text, validate)
  }
}
