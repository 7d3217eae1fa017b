import { noting, startsAloud, type Player } from "../../media/player.ts"
import type { PageRule } from "../../rule.ts"

export default {
  ...noting("audio, video", startsAloud),
  acquits: (media) => (startsAloud(media as HTMLMediaElement) ? undefined : "The player is muted."),
} satisfies PageRule<HTMLMediaElement, Player>
