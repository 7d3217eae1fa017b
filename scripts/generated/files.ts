import axe from "axe-core"
import * as JsonSchema from "effect/JsonSchema"
import * as Schema from "effect/Schema"
import { devices } from "playwright"
import { Baseline } from "../../schemas/baseline.ts"
import { Results } from "../../schemas/results.ts"
import type { Plugin } from "../../schemas/step.ts"
import { editorSchema, personaEditorSchema } from "./editor-schema.ts"
import { stepReference } from "./step-reference.ts"
import { wcagTable } from "./wcag-table.ts"

// The text of each generated file, by its path. `npm run generate` writes them, and a test compares them.

const json = (data: unknown): string => `${JSON.stringify(data, null, 2)}\n`

/** Where the W3C's definitions say otherwise than axe's metadata. steps/axe/act.ts narrows them for each finding. */
const ACT_CORRECTIONS: Readonly<Record<string, ReadonlyArray<string>>> = {
  "aria-command-name": ["97a4e1", "c487ae", "m6b1q3"],
  "aria-conditional-attr": [],
  "aria-deprecated-role": [],
  "aria-prohibited-attr": ["kb1m8s"],
  "aria-valid-attr-value": ["6a7281", "in6db8"],
  list: ["bc4a75"],
  "summary-name": ["2t702h"],
}

export function filesFromAxe(): Record<string, string> {
  const rules = axe
    .getRules()
    .map(({ ruleId, tags, actIds = [], help, description, helpUrl }) => [
      ruleId,
      { tags, act: ACT_CORRECTIONS[ruleId] ?? actIds, help, description, helpUrl },
    ])
  return { "steps/axe/rules.json": json(Object.fromEntries(rules)) }
}

/** Loading Playwright would cost `validate` more than all else that it does. */
export function filesFromPlaywright(): Record<string, string> {
  const lines = Object.entries(devices).map(
    ([name, { userAgent, viewport, deviceScaleFactor, isMobile, hasTouch }]) => {
      const traits = { viewport, deviceScaleFactor, isMobile, hasTouch, userAgent }
      return `  ${JSON.stringify(name)}: ${JSON.stringify(traits)}`
    },
  )
  return { "schemas/device/presets.json": `{\n${lines.join(",\n")}\n}\n` }
}

/** Its objects are open, so that a later release's files in the same format still pass. */
function publishedSchema(source: Schema.Top): object {
  const document = Schema.toJsonSchemaDocument(source, { onExcessProperty: "ignore" })
  const { schema, definitions } = JsonSchema.toDocumentDraft07(document)
  return { $schema: JsonSchema.META_SCHEMA_URI_DRAFT_07, ...schema, definitions }
}

export function filesFromBuiltIns(builtIns: Plugin): Record<string, string> {
  return {
    "schemas/recipe.v1.json": json({ $schema: JsonSchema.META_SCHEMA_URI_DRAFT_07, ...editorSchema(builtIns) }),
    "schemas/results.v1.json": json(publishedSchema(Results)),
    "schemas/baseline.v1.json": json(publishedSchema(Baseline)),
    "schemas/persona.v1.json": json({ $schema: JsonSchema.META_SCHEMA_URI_DRAFT_07, ...personaEditorSchema() }),
    "docs/steps.md": stepReference(builtIns),
    "docs/wcag.md": wcagTable(builtIns),
  }
}
