import type { PageRule } from "../rule.ts"
import pageTitlePlaceholder from "./page-title-placeholder/page.ts"

export const PAGE_RULES: Readonly<Record<string, PageRule<unknown, unknown>>> = {
  "page-title-placeholder": pageTitlePlaceholder,
}
