import { deciding } from "../../bypass/compare.ts"
import { byLink } from "../../bypass/expectations.ts"

export const decide = deciding({
  outcomeOf: byLink,
  lack: "no link leads past it",
  question: "Check that a link or a control moves focus past it.",
})
