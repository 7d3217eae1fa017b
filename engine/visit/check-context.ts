import type { Size } from "../../schemas/pixels.ts"
import type { Box } from "../../schemas/results.ts"
import type { CheckContext, StepContext } from "../../schemas/step.ts"
import { press } from "../browser/keys.ts"
import type { Tab } from "../browser/tab.ts"
import { looking } from "./acting.ts"
import { pixelsOf } from "./pixels.ts"
import { resize } from "./resize.ts"

type Given = StepContext &
  Pick<
    CheckContext,
    "view" | "standard" | "deferred" | "earlier" | "readLinked" | "report" | "acquit" | "recheck" | "drawTabOrder"
  >

/** All that a check may do in a tab. */
export function checkContext(tab: Tab, given: Given): CheckContext & StepContext {
  return looking(tab, {
    ...given,
    press: (key: string, times?: number) => press(tab.session, key, times),
    pixels: (clip?: Box) => pixelsOf(tab, clip),
    resize: (size?: Size) => resize(tab, size),
  })
}
