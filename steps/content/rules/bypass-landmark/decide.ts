import { deciding } from "../../bypass/compare.ts"
import { byLandmark } from "../../bypass/expectations.ts"

export const decide = deciding({
  outcomeOf: byLandmark,
  lack: "no landmark starts with the content after it",
  question: "Check that a landmark starts with the content after it.",
})
