import { outlining } from "../../bypass/outline.ts"
import { hasLinkToMain } from "../../bypass/ways.ts"

export default outlining(hasLinkToMain)
