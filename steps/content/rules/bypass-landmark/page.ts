import { outlining } from "../../bypass/outline.ts"
import { hasMain } from "../../bypass/ways.ts"

export default outlining(hasMain)
