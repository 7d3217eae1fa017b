import { audit } from "../audit.ts"
import { defineCommand } from "../command.ts"
import { json, textFlag } from "../flags.ts"

export const resume = defineCommand({
  name: "resume",
  description: "Continue this folder's latest unfinished run",
  inputs: { run: textFlag("run", "ID", "Continue the run with this id, and not the latest"), json },
  examples: { "curbcut resume": "Go on after Ctrl-C, a kill or a restart" },
  run: (inputs) => audit(({ resumeRun }, settings) => resumeRun(settings, inputs.run), inputs),
})
