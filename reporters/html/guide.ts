import type { Defect } from "../../schemas/results.ts"
import { hrefOf } from "../digest/address.ts"
import { actHref, criterionOf, type Criterion } from "../../schemas/wcag.ts"

/** A paragraph, or a list. */
type Block = { readonly text: string } | { readonly items: Array<string> }

/** What is said of a defect's rule. Many defects share one. */
export interface Guide {
  readonly rule: string
  readonly step: string
  readonly title: string
  readonly fix: ReadonlyArray<Block>
  readonly criteria: ReadonlyArray<Criterion>
  readonly act: ReadonlyArray<{ readonly label: string; readonly href: string }>
  readonly helpHref: string | undefined
}

function blocksOf(text: string): Array<Block> {
  const blocks: Array<Block> = []
  for (const line of text.split("\n").filter((each) => each.trim() !== "")) {
    const last = blocks.at(-1)
    if (!line.startsWith("- ")) blocks.push({ text: line })
    else if (last && "items" in last) last.items.push(line.slice(2))
    else blocks.push({ items: [line.slice(2)] })
  }
  return blocks
}

export function guideOf({ rule, step, title, fix, wcag, act, helpUrl }: Defect): Guide {
  return {
    rule,
    step,
    title,
    fix: blocksOf(fix ?? ""),
    criteria: wcag.map(criterionOf),
    act: act.map((id) => ({ label: id, href: actHref(id) })),
    helpHref: hrefOf(helpUrl),
  }
}
