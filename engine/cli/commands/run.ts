import path from "node:path"
import * as Command from "effect/cli/Command"
import { audit } from "../audit.ts"
import { json, out, recipeFlags, recipeSource } from "../flags.ts"

export const run = Command.make("run", { ...recipeFlags, out, json }, (flags) =>
  audit(
    ({ startRun }, settings) => startRun(recipeSource(flags), { ...settings, out: path.resolve(flags.out) }),
    flags,
  ),
).pipe(
  Command.withDescription("Audit a site as a recipe says"),
  Command.withExamples([
    { command: "curbcut run", description: "Run curbcut.yaml" },
    { command: "curbcut run audit/shop.yaml --site https://preview.example.com", description: "Audit a preview" },
  ]),
)
