import { byControl, byLength, isActTarget, lengthOf, startsUnasked } from "../../media/autoplay.ts"
import { deciding } from "../../media/recordings.ts"
import metadata from "./metadata.ts"

export const decide = deciding(async (subject, context) => {
  if (!startsUnasked(subject, context)) return undefined
  const length = byLength(subject)
  if (length === "passed") return { acquittal: "The player makes no sound for longer than three seconds." }
  const control = await byControl(subject, context)
  if (control === "passed") return { acquittal: "A visible control pauses or mutes the player." }
  if (length === "unsure") {
    const message =
      "It starts by itself and is not muted. If it sounds for over three seconds, check that it can be stopped."
    return { kind: "review", message }
  }
  const { text, measured } = lengthOf(subject)
  const plays = `It plays sound by itself for ${text}`
  if (control === "unsure")
    return { kind: "review", message: `${plays}. Check that one of the page's controls pauses or mutes it.`, measured }
  return {
    kind: "violation",
    message: `${plays}, and no visible, named control can pause or mute it.`,
    measured,
    act: isActTarget(subject) ? metadata.act : [],
  }
}, metadata.settles)
