import { ACTION_REF, REPORTER_REF } from "../../schemas/recipe.ts"
import { propertiesOf, shorthandOf } from "../../schemas/shorthand.ts"
import type { Action, JsonSchema, Plugin, Step } from "../../schemas/step.ts"
import { STEP_KINDS, type StepKind } from "../../schemas/vocabulary.ts"

const QUESTIONS: Record<StepKind, string> = {
  access: "As whom?",
  source: "Which pages?",
  variant: "On what, in which states?",
  check: "What is wrong in this view?",
  journey: "Can a task be done?",
  judge: "What does it mean?",
  output: "What is written?",
}

const TYPES: Readonly<Record<string, string>> = {
  string: "text",
  object: "map",
  [ACTION_REF]: "action",
  [REPORTER_REF]: "reporter",
}
const MOST_CHOICES = 12

const code = (value: unknown): string => `\`${typeof value === "string" ? value : JSON.stringify(value)}\``

function table(head: ReadonlyArray<string>, rows: ReadonlyArray<ReadonlyArray<string>>): string {
  const line = (cells: ReadonlyArray<string>): string =>
    `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`
  return [head, head.map(() => "---"), ...rows].map(line).join("\n")
}

const branchesOf = (schema: JsonSchema): Array<JsonSchema> =>
  [schema.anyOf ?? schema.oneOf ?? []].flat() as Array<JsonSchema>

function typeOf(schema: JsonSchema): string {
  if (Array.isArray(schema.enum)) {
    return schema.enum.length > MOST_CHOICES ? `name (${schema.enum.length} choices)` : schema.enum.map(code).join(", ")
  }
  if ("const" in schema) return code(schema.const)
  if (schema.type === "array") return schema.items ? `list of ${typeOf(schema.items as JsonSchema)}` : "list"
  const types = [schema.type ?? schema.$ref ?? []].flat().map(String)
  const names = types.length > 0 ? types.map((type) => TYPES[type] ?? type) : branchesOf(schema).map(typeOf)
  return [...new Set(names)].join(" or ") || "any"
}

/** A row for each option, and below it for those of the maps that it takes. */
function optionRows(schema: JsonSchema, prefix = ""): Array<Array<string>> {
  const required = [schema.required].flat()
  const own = Object.entries(propertiesOf(schema)).flatMap(([name, option]) => {
    const fallback = "default" in option ? code(option.default) : required.includes(name) ? "required" : ""
    const description = typeof option.description === "string" ? option.description : ""
    return [[code(prefix + name), typeOf(option), fallback, description], ...optionRows(option, `${prefix}${name}.`)]
  })
  const ofItems = schema.items ? optionRows(schema.items as JsonSchema, prefix.replace(/\.$/, "[].")) : []
  return [...own, ...ofItems, ...branchesOf(schema).flatMap((branch) => optionRows(branch, prefix))]
}

function entry(callee: (Step | Action) & Partial<Pick<Step, "example" | "implied">>): Array<string> {
  // A step may take one map alone or in a list, and its options are listed once.
  const rows = [...new Map(optionRows(callee.options ?? {}).map((row) => [row[0], row])).values()]
  const shorthand = shorthandOf(callee)
  return [
    `### ${callee.name}`,
    callee.description + (callee.implied ? " It runs with its defaults in a recipe that does not name it." : ""),
    ...(callee.example ? [`\`\`\`yaml\n${callee.example.trimEnd()}\n\`\`\``] : []),
    rows.length > 0 ? table(["Option", "Type", "Default", "Meaning"], rows) : "It takes no options.",
    ...(shorthand ? [`A value that is not a map stands for ${code(shorthand.name)}.`] : []),
  ]
}

export function stepReference({ steps = [], actions = [], reporters = [] }: Plugin): string {
  const byKind = STEP_KINDS.map((kind) => ({ kind, ofKind: steps.filter((step) => step.kind === kind) }))
  const overview = byKind.map(({ kind, ofKind }) => [
    kind,
    QUESTIONS[kind],
    ofKind.map(({ name }) => `[${name}](#${name})`).join(", ") || "none",
  ])
  const reporterRows = reporters.map(({ name, file, description }) => [code(name), code(file), description])
  const section = (title: string, body: ReadonlyArray<string>): Array<string> =>
    body.length > 0 ? [`## ${title}`, ...body] : []
  const blocks = [
    "<!-- Generated from the steps' own definitions by `npm run generate`. -->",
    "# Steps",
    "A [recipe](recipes.md) lists its steps in the order of their kinds. A plugin can add a step of any kind.",
    table(["Kind", "Answers", "Built in"], overview),
    ...byKind.flatMap(({ kind, ofKind }) => section(`Kind: ${kind}`, ofKind.flatMap(entry))),
    ...section("Actions", actions.flatMap(entry)),
    ...section("Reporters", reporters.length > 0 ? [table(["Name", "File", "What it is"], reporterRows)] : []),
  ]
  return `${blocks.join("\n\n")}\n`
}
