import { sample } from "../manuals.ts"
import { PEER } from "../peer.ts"
import type { Scenario } from "../scenario.ts"
import { sideBySide } from "../side-by-side.ts"

export const small: Scenario = {
  name: "small",
  description: `Pages of the PostgreSQL manual, beside ${PEER}.`,
  run: (settings) => sideBySide(sample(["postgresql-doc-15"], settings.pages ?? 60), settings),
}
