import { detect } from "../../language/detect.ts"
import { faultOf } from "../../language/fault.ts"
import type { Stated } from "../../language/mismatch.ts"
import type { Decide } from "../../rule.ts"

export const decide: Decide<Stated> = async (notes, { frame }) => {
  const mismatches = await detect(
    frame,
    notes.map(({ note }) => note),
  )
  const faults = notes.flatMap(({ note, element }, at) => {
    const mismatch = mismatches[at]
    return mismatch ? [faultOf(note.tag, mismatch, element)] : []
  })
  return { faults }
}
