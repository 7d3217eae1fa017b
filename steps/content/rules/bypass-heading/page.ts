import { outlining } from "../../bypass/outline.ts"
import { hasOwnHeading } from "../../bypass/ways.ts"

export default outlining(hasOwnHeading)
