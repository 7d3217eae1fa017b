import { byControl, isActTarget } from "../../media/autoplay.ts"
import { deciding } from "../../media/recordings.ts"

export const decide = deciding(async (subject, context) => {
  const outcome = isActTarget(subject) ? await byControl(subject, context) : "passed"
  if (outcome === "passed") return undefined
  return outcome === "failed"
    ? {
        kind: "violation",
        message: "It starts by itself with sound, and no visible, named control can pause or mute it.",
      }
    : { kind: "review", message: "It starts by itself with sound. Check that one of the page's controls stops it." }
})
