import { audit } from "../audit.ts"
import { defineCommand } from "../command.ts"
import { json } from "../flags.ts"
import { recipeInputs, recipeSource } from "../recipe-file.ts"
import { outputsOf, reportInputs } from "../reports.ts"

export const run = defineCommand({
  name: "run",
  description: "Audit a site as a recipe says",
  inputs: { ...recipeInputs, ...reportInputs, json },
  examples: {
    "curbcut run": "Run curbcut.yaml",
    "curbcut run audit/shop.yaml --site https://preview.example.com": "Point a recipe at a preview",
  },
  run(inputs) {
    const source = recipeSource(inputs)
    return audit(({ startRun }, settings) => startRun(source, { ...settings, ...outputsOf(inputs) }), inputs)
  },
})
