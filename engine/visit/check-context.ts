import type { CheckContext, StepContext } from "../../schemas/step.ts"
import type { Tab } from "../browser/tab.ts"
import { looking } from "./acting.ts"

type Given = StepContext & Pick<CheckContext, "view" | "standard" | "earlier" | "report">

/** All that a check may do in a tab. */
export function checkContext(tab: Tab, given: Given): CheckContext & StepContext {
  return looking(tab, {
    ...given,
  })
}
