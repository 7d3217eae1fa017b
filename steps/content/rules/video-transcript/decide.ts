import { hasSound } from "../../media/output.ts"
import { deciding } from "../../media/recordings.ts"

export const decide = deciding((subject) => {
  const { isLive, isExposed, hasControls, mayHaveText } = subject
  if (isLive || !isExposed) return undefined
  if (mayHaveText || !hasControls)
    return {
      kind: "review",
      message: "Check that text on the page, or behind a link, gives all that is heard and seen.",
    }
  const sound = hasSound(subject)
  // With no text at all, nor is the video an alternative for text.
  const others = sound === undefined ? [] : sound ? ["ab4d13"] : ["ee13b5", "fd26cf"]
  const message = "The page has no text, link or control that could give a transcript."
  return { kind: "violation", message, act: ["1a02b0", ...others] }
})
