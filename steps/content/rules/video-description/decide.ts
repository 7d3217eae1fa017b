import { hasSound } from "../../media/output.ts"
import { deciding } from "../../media/recordings.ts"

export const decide = deciding((subject) => {
  if (subject.isLive || !subject.isExposed || hasSound(subject) === false) return undefined
  return {
    kind: "review",
    message: "Check that the soundtrack, or an audio description, tells all that the pictures show.",
  }
})
