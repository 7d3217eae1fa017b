import { byCollapsing } from "../../bypass/collapsible.ts"
import { deciding } from "../../bypass/compare.ts"

export const decide = deciding({
  outcomeOf: (outline, block, context) => byCollapsing(block, outline, context),
  lack: "no control hides it both from sight and from assistive technology",
  question: "Check that a control hides it both from sight and from assistive technology.",
})
