import { hasSound } from "../../media/output.ts"
import { deciding } from "../../media/recordings.ts"
import metadata from "./metadata.ts"

export const decide = deciding((subject) => {
  const { isLive, tracks, hasControls, mayHaveVisibleText } = subject
  const sound = hasSound(subject)
  if (sound === false) return { acquittal: "The video is silent, so it needs no captions." }
  if (isLive || tracks.some(({ state }) => state === "works" || state === "unknown")) return undefined
  const [track] = tracks
  if (!track)
    return {
      kind: "review",
      message: "The video has no caption track. If it has speech, check that the picture has captions.",
    }
  const fault = `The caption track ${track.name} ${track.state === "empty" ? "has no text" : "does not load as WebVTT"}`
  // A player with controls of its own may read the file itself, in another format.
  if (!sound || !hasControls) return { kind: "review", message: `${fault}. Check that the player shows captions.` }
  return { kind: "violation", message: `${fault}.`, act: mayHaveVisibleText ? ["f51b46"] : metadata.act }
}, metadata.settles)
