import type { ErrorObject } from "ajv"

// With `allErrors`, ajv reports why a value fails each branch of an anyOf or oneOf, and then the keyword itself.

/** Keywords that only repeat what the errors before them say. */
const ECHOES = new Set(["if", "propertyNames"])

/** Keeps, of each set of alternatives, only the errors of the one that was most likely meant. */
export function narrowAlternatives(errors: ReadonlyArray<ErrorObject>): Array<ErrorObject> {
  const kept: Array<ErrorObject> = []
  for (const error of errors) {
    if (ECHOES.has(error.keyword)) continue
    if (error.keyword !== "anyOf" && error.keyword !== "oneOf") {
      kept.push(error)
      continue
    }
    const start = kept.findLastIndex(({ instancePath }) => !`${instancePath}/`.startsWith(`${error.instancePath}/`))
    kept.push(...choose(error, kept.splice(start + 1)))
  }
  return kept
}

function choose(parent: ErrorObject, causes: ReadonlyArray<ErrorObject>): ReadonlyArray<ErrorObject> {
  if (parent.params.passingSchemas) return [parent]
  const is = (keywords: ReadonlyArray<string>) => (cause: ErrorObject) =>
    cause.instancePath === parent.instancePath && keywords.includes(cause.keyword)
  const gather = (from: ReadonlyArray<ErrorObject>, ...params: Array<string>): Array<unknown> => [
    ...new Set(from.flatMap((cause) => params.flatMap((param): unknown => cause.params[param] ?? []))),
  ]

  // Behind a $ref, an error's path starts at the definition, which then stands for the branch.
  const branches = Map.groupBy(causes, ({ schemaPath }) =>
    schemaPath.startsWith(`${parent.schemaPath}/`)
      ? schemaPath.slice(parent.schemaPath.length).split("/", 2).join("/")
      : schemaPath.split("/", 3).join("/"),
  )
  const fitting = [...branches.values()].filter((branch) => !branch.some(is(["type"])))
  const remaining = fitting.flat()
  if (fitting.length === 0) return [{ ...parent, keyword: "type", params: { type: gather(causes, "type") } }]
  if (remaining.every(is(["enum", "const"]))) {
    return [
      { ...parent, keyword: "enum", params: { allowedValues: gather(remaining, "allowedValues", "allowedValue") } },
    ]
  }
  if (fitting.length > 1 && remaining.every(is(["required"]))) {
    const choices = fitting.map((branch) => gather(branch, "missingProperty").join(" and "))
    return [{ ...parent, keyword: "required", params: { missingProperty: choices.join(", or ") } }]
  }
  return fitting.toSorted((a, b) => a.length - b.length)[0] ?? []
}
