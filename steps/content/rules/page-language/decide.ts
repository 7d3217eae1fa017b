import { faultOf } from "../../language/fault.ts"
import { mismatchOf, type Stated } from "../../language/mismatch.ts"
import type { Decide } from "../../rule.ts"

export const decide: Decide<Stated> = (notes) => {
  const [top, ...frames] = notes
  // A frame is often another's, so its text can clear the page but cannot accuse it.
  const alone = top && mismatchOf(top.note)
  if (!alone) return {}
  const passages = notes.flatMap(({ note }) => note.passages)
  const mismatch = frames.length === 0 ? alone : mismatchOf({ ...top.note, passages })
  return mismatch ? { faults: [faultOf(top.note.tag, mismatch, top.element)] } : {}
}
