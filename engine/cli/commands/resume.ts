import * as Command from "effect/cli/Command"
import { audit } from "../audit.ts"
import { json } from "../flags.ts"

export const resume = Command.make("resume", { json }, (flags) =>
  audit(({ resumeRun }, settings) => resumeRun(settings), flags),
).pipe(
  Command.withDescription("Continue this folder's latest unfinished run"),
  Command.withExamples([{ command: "curbcut resume", description: "Go on after Ctrl-C, a kill or a restart" }]),
)
