import { deciding } from "../../bypass/compare.ts"
import { byHeading } from "../../bypass/expectations.ts"

export const decide = deciding({
  outcomeOf: byHeading,
  lack: "no visible heading marks the content after it",
  question: "Check that a visible heading marks the content after it.",
})
