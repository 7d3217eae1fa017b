import { sample, UNSEEN } from "../manuals.ts"
import { PEER } from "../peer.ts"
import type { Scenario } from "../scenario.ts"
import { sideBySide } from "../side-by-side.ts"

export const unseen: Scenario = {
  name: "unseen",
  description: `Pages of the Apache manual, on which nothing is ever tuned, beside ${PEER}.`,
  run: (settings) => sideBySide(sample([UNSEEN], settings.pages ?? 30), settings),
}
