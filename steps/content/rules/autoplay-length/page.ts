import { noting, startsAloud } from "../../media/player.ts"

export default noting("audio, video", startsAloud)
