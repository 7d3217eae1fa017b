import { isShown, noting } from "../../media/player.ts"

export default noting("video", isShown)
