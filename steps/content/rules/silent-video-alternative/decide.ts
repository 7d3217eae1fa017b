import { hasSound } from "../../media/output.ts"
import { deciding } from "../../media/recordings.ts"

export const decide = deciding((subject) => {
  const { isLive, isExposed, hasControls, mayHaveText, hasOtherMedia } = subject
  if (isLive || !isExposed || hasSound(subject) !== false) return undefined
  // One with no controls is often a moving backdrop.
  return hasControls && !mayHaveText && !hasOtherMedia
    ? {
        kind: "violation",
        message: "The video is silent, and the page has no text, link or audio that could describe it.",
      }
    : {
        kind: "review",
        message: "The video is silent. Unless it is decoration, check that text or audio gives what it shows.",
      }
})
