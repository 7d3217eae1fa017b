import { MANUALS, sample } from "../manuals.ts"
import { PEER } from "../peer.ts"
import type { Scenario } from "../scenario.ts"
import { sideBySide } from "../side-by-side.ts"

export const mixed: Scenario = {
  name: "mixed",
  description: `Pages of the PostgreSQL, Python and Django manuals, beside ${PEER}.`,
  run: (settings) => sideBySide(sample(MANUALS, settings.pages ?? 60), settings),
}
