import axe from "axe-core"
import * as JsonSchema from "effect/JsonSchema"
import * as Schema from "effect/Schema"
import { Results } from "../../schemas/results.ts"
import type { Plugin } from "../../schemas/step.ts"
import { editorSchema } from "./editor-schema.ts"
import { stepReference } from "./step-reference.ts"

// The text of each generated file, by its path. `npm run generate` writes them, and a test compares them.

const json = (data: unknown): string => `${JSON.stringify(data, null, 2)}\n`

export function filesFromAxe(): Record<string, string> {
  const rules = axe
    .getRules()
    .map(({ ruleId, tags, actIds = [], help, description, helpUrl }) => [
      ruleId,
      { tags, act: actIds, help, description, helpUrl },
    ])
  return { "steps/axe/rules.json": json(Object.fromEntries(rules)) }
}

/** Its objects are open, so that results of a later release in the same format still pass. */
function resultsSchema(): object {
  const document = Schema.toJsonSchemaDocument(Results, { onExcessProperty: "ignore" })
  const { schema, definitions } = JsonSchema.toDocumentDraft07(document)
  return { $schema: JsonSchema.META_SCHEMA_URI_DRAFT_07, ...schema, definitions }
}

export function filesFromBuiltIns(builtIns: Plugin): Record<string, string> {
  return {
    "schemas/recipe.v1.json": json({ $schema: JsonSchema.META_SCHEMA_URI_DRAFT_07, ...editorSchema(builtIns) }),
    "schemas/results.v1.json": json(resultsSchema()),
    "docs/steps.md": stepReference(builtIns),
  }
}
