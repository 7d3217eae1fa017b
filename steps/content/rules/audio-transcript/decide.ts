import { hasSound } from "../../media/output.ts"
import { deciding } from "../../media/recordings.ts"
import metadata from "./metadata.ts"

/** In seconds. A shorter sound that the user cannot play again is a chime. */
const CHIME = 3

export const decide = deciding((subject) => {
  const { isLive, duration, hasControls, mayHaveVisibleText } = subject
  if (hasSound(subject) === false) return { acquittal: "The recording is silent." }
  if (isLive || (!hasControls && (duration ?? 0) <= CHIME)) return undefined
  return mayHaveVisibleText || duration === undefined
    ? {
        kind: "review",
        message: "Check that text on the page, or behind a link, gives all that is heard in the recording.",
      }
    : { kind: "violation", message: "The page has no visible text, link or control that could give a transcript." }
}, metadata.settles)
