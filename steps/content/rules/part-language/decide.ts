import { faultOf } from "../../language/fault.ts"
import { mismatchOf, type Stated } from "../../language/mismatch.ts"
import type { Decide } from "../../rule.ts"

export const decide: Decide<Stated> = (notes) => ({
  faults: notes.flatMap(({ note, element }) => {
    const mismatch = mismatchOf(note)
    return mismatch ? [faultOf(note.tag, mismatch, element)] : []
  }),
})
