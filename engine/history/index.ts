// What `report` and `compare` load when they run.

export { compareRuns } from "../../schemas/compare.ts"
export { filterResults } from "./filter.ts"
export { recallEvidence, recallPair, recallRun } from "./recall.ts"
export { writeAgain } from "./write-again.ts"
