import { detect } from "../../language/detect.ts"
import { faultOf } from "../../language/fault.ts"
import type { Stated } from "../../language/mismatch.ts"
import type { Decide } from "../../rule.ts"

export const decide: Decide<Stated> = async (notes, { frame }) => {
  const [top] = notes
  if (!top || top.note.tag === "") return {}
  // A frame is often another's, so its text can clear the page but cannot accuse it.
  const whole = { ...top.note, passages: notes.flatMap(({ note }) => note.passages) }
  const mismatches = await detect(frame, notes.length > 1 ? [top.note, whole] : [top.note])
  const mismatch = mismatches[0] && mismatches.at(-1)
  return mismatch ? { faults: [faultOf(top.note.tag, mismatch, top.element)] } : {}
}
