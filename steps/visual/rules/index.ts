import type { RuleMetadata } from "../../../schemas/rule.ts"
import { contrastEnhanced } from "./contrast-enhanced/index.ts"
import { contrast } from "./contrast/index.ts"
import { movingContent } from "./moving-content/index.ts"
import { orientationLock } from "./orientation-lock/index.ts"
import { reflow } from "./reflow/index.ts"
import { textSpacing } from "./text-spacing/index.ts"
import { updatingText } from "./updating-text/index.ts"
import { zoomClipping } from "./zoom-clipping/index.ts"

export const RULES: ReadonlyArray<RuleMetadata> = [
  contrast,
  contrastEnhanced,
  reflow,
  zoomClipping,
  textSpacing,
  orientationLock,
  movingContent,
  updatingText,
]
