import type { Answers } from "../../schemas/answer.ts"
import { ofComparison } from "./comparison.ts"
import { ofRun } from "./run.ts"

/** What `curbcut mcp` says of results. */
export const answers: Answers = { ofRun, ofComparison }
