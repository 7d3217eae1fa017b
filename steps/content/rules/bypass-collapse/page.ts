import { outlining } from "../../bypass/outline.ts"

export default outlining(() => false)
