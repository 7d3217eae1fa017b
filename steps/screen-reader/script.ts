import type { PageScript } from "../../schemas/frame.ts"
import source from "./page/reader.ts?script"
import type * as Reader from "./page/reader.ts"

export const script: PageScript<typeof Reader> = { source }
