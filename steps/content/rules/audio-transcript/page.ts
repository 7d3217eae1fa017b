import { noting, startsAloud } from "../../media/player.ts"

export default noting(
  "audio",
  (audio, facts) => startsAloud(audio) || (audio.controls && facts.isVisible(audio) && facts.isExposed(audio)),
)
