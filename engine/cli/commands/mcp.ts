import * as Effect from "effect/Effect"
import { CurbcutError } from "../../errors.ts"
import { checkRoot } from "../../site/root.ts"
import { defineCommand } from "../command.ts"
import { withFiles } from "../files.ts"
import { textFlag } from "../flags.ts"

export const mcp = defineCommand({
  name: "mcp",
  description: "Serve a coding assistant over the Model Context Protocol, on standard input and output",
  inputs: { folder: textFlag("folder", "DIR", "The working folder, for a client that starts its servers elsewhere") },
  examples: { "claude mcp add curbcut -- npx curbcut mcp": "Have a client start it, here Claude Code" },
  run: Effect.fnUntraced(function* ({ folder }) {
    if (folder !== undefined) yield* withFiles(`enter ${folder}`, () => process.chdir(folder))
    const { root, tooWide } = yield* checkRoot(process.cwd(), true)
    if (tooWide !== undefined) {
      return yield* new CurbcutError({
        message: `The working folder, ${root}, is ${tooWide}, and an assistant could read all of it. Start "curbcut mcp" in a project's folder, or name one with --folder.`,
      })
    }
    const { serve } = yield* Effect.promise(() => import("../../mcp/server.ts"))
    yield* serve(root)
  }),
})
