import { Ajv, type ErrorObject, type SchemaValidateFunction } from "ajv"
import { fullFormats } from "ajv-formats/dist/formats.js"
import { ACTION_REF, REPORTER_REF } from "../../schemas/recipe.ts"
import type { JsonSchema } from "../../schemas/step.ts"
import { explainErrors, pathOf } from "./explain.ts"
import type { Report } from "./problems.ts"
import { dataOf, replaceAt, valueAt, valueOf, type Path, type Value } from "./value.ts"

/** A place where a schema asks for an action or a reporter. */
export interface Reference {
  readonly to: string
  readonly path: Path
}

export interface Validated {
  /** With its defaults filled in. */
  readonly value: Value
  readonly references: ReadonlyArray<Reference>
  readonly valid: boolean
}

// Compiling the meta-schema and optimising the code would cost more than all the validation that one command does.
const ajv = new Ajv({
  allErrors: true,
  verbose: true,
  useDefaults: true,
  passContext: true,
  ownProperties: true,
  addUsedSchema: false,
  validateSchema: false,
  strictTypes: false,
  strictTuples: false,
  logger: false,
  formats: fullFormats,
  code: { optimize: false },
})

// Which actions and reporters exist depends on the recipe, so the schemas only note where they are asked for.
const noteReference: SchemaValidateFunction = function (this: Array<Reference>, to: string, _data, _schema, context) {
  this.push({ to, path: pathOf(context?.instancePath ?? "") })
  return true
}
ajv.addKeyword("patternErrorMessage")
ajv.addKeyword({ keyword: "curbcutReference", type: ["string", "object"], validate: noteReference })
ajv.addSchema({ $id: ACTION_REF, type: ["string", "object"], curbcutReference: ACTION_REF })
ajv.addSchema({ $id: REPORTER_REF, type: "string", curbcutReference: REPORTER_REF })

/** Throws if ajv cannot enforce the schema. */
export function assertSchema(schema: JsonSchema): void {
  if (!ajv.validateSchema(schema)) throw new Error(ajv.errorsText(ajv.errors?.slice(0, 1), { dataVar: "options" }))
  ajv.compile(schema)
}

/** Checks a value, which messages call `owner`. A schema is compiled when it is first used. */
export function validate(schema: JsonSchema, given: Value, owner: string, report: Report): Validated {
  const check = ajv.compile(schema)
  const data = dataOf(given)
  const references: Array<Reference> = []
  const valid = check.call(references, data)
  const errors = check.errors ?? []

  const retyped = errors.reduce(retype, given)
  if (retyped !== given) return validate(schema, retyped, owner, report)

  const value = valueOf(data, given)
  for (const { message, place } of explainErrors(errors, value, owner)) report(message, place)
  return { value, references, valid }
}

/** A variable is text until a schema refuses text. */
function retype(root: Value, { keyword, instancePath }: ErrorObject): Value {
  const path = pathOf(instancePath)
  if (!["type", "enum", "const"].includes(keyword) || valueAt(root, path)?.typed === undefined) return root
  return replaceAt(root, path, ({ typed, ...value }) => ({ ...value, content: typed }))
}
