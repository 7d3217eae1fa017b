// The stylesheets of a page, as the browser has parsed them.

export const sheetsOf = (root: Document | ShadowRoot): Array<CSSStyleSheet> => [
  ...root.styleSheets,
  ...root.adoptedStyleSheets,
]

/** A sheet, an import, or a rule with rules inside it. */
export type RuleGroup = Partial<Pick<CSSMediaRule & CSSImportRule, "cssRules" | "styleSheet" | "media">>

/** Undefined for another origin's sheet, which is closed to the page's scripts too. */
export function rulesOf(group: RuleGroup): CSSRuleList | ReadonlyArray<CSSRule> | undefined {
  try {
    return (group.styleSheet ?? group).cssRules ?? []
  } catch {
    return undefined
  }
}

export const isGroup = (rule: CSSRule): rule is CSSRule & RuleGroup => "cssRules" in rule || "styleSheet" in rule
