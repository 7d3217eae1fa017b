import type { PageScope } from "../../../schemas/frame.ts"
import { mismatchOf, type Mismatch, type Stated } from "./mismatch.ts"

// Runs in the browser, though it reads no page: the detector's tables would add over 80 MB to the Node process.

export const mismatchesOf = (_scope: PageScope, texts: ReadonlyArray<Stated>): Array<Mismatch | null> =>
  texts.map((text) => mismatchOf(text) ?? null)
