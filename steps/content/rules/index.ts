import type { ContentRule } from "../rule.ts"
import pageTitlePlaceholder from "./page-title-placeholder/metadata.ts"

// Only metadata, since every command loads this. `page.ts` lists the parts that run in the page.

// oxfmt-ignore
export const RULES: ReadonlyArray<ContentRule> = [
  pageTitlePlaceholder,
]
