import type { FrameContextObject, PartialResult, RunOptions } from "axe-core"
import axeSource from "axe-core/axe.min.js?text"
import type { ElementRef, Frame, PageScript } from "../../schemas/frame.ts"
import type { Checked } from "../../schemas/step.ts"
import { toFinding } from "./finding.ts"
import { verifiedAxe } from "./integrity.ts"
import scanSource from "./scan.ts?script"
import type * as Scan from "./scan.ts"

// axe exports itself to `module`. Given as parameters, these names cannot be those of a page's elements.
const publishedAxe = `((module, exports, define) => {\n${verifiedAxe(axeSource)}\nreturn module.exports })({ exports: {} }, {})`

/** Gives a script an axe of its own. */
export const withAxe = <Exports>(source: string): PageScript<Exports> => ({
  source: `((publishedAxe) => ${source})(${publishedAxe})`,
})
const script = withAxe<typeof Scan>(scanSource)

/** What axe reports in a rule's place when the rule throws. */
const RULE_ERROR = "error-occurred"

/** The page in an `object` or an `embed`, if it shows one. What fails to load there gives way to the fallback content. */
async function embeddedPage(frame: Frame, owner: ElementRef): Promise<Frame | undefined> {
  const inner = await frame.enter(owner).catch(() => undefined)
  const isPage = await inner?.evaluate(({ document }) => document.contentType.includes("html"))
  return isPage && inner?.url !== "about:blank" ? inner : undefined
}

/** On a page as loaded, the findings are those of axe alone. In a state, what is open is allowed for. */
export async function audit(
  top: Frame,
  rules: Array<string>,
  isState: boolean,
  only?: ReadonlyArray<ElementRef>,
): Promise<Checked> {
  const options: RunOptions = {
    runOnly: { type: "rule", values: rules },
    // Only one rule reads stylesheets, and fetching them again for each page is slow.
    preload: { assets: rules.includes("css-orientation-lock") ? ["cssom", "media"] : ["media"] },
  }
  const unchecked: Array<string> = []

  async function partsOf(frame: Frame, context?: FrameContextObject): Promise<Array<PartialResult | null>> {
    const { part, frames } = await frame.call(script, "scan", {
      options,
      context,
      isState,
      only: context ? undefined : only,
    })
    const parts: Array<PartialResult | null> = part ? [part] : []
    for (const child of frames) {
      try {
        const inner = child.isEmbedded ? await embeddedPage(frame, child.owner) : await frame.enter(child.owner)
        parts.push(...(inner ? await partsOf(inner, child.context) : [null]))
      } catch (error) {
        const cause = (error as Error).message.split("\n", 1).join("")
        unchecked.push(`The frame ${child.address} was not scanned: ${cause}. Make it load, or hide it from the page.`)
        parts.push(null)
      }
    }
    return parts
  }

  const { version, nodes, applied } = await top.call(script, "conclude", { options, parts: await partsOf(top) })
  const findings = nodes.flatMap((node) => {
    const error = node.all.find((check) => check.id === RULE_ERROR)?.data as { message: string } | undefined
    if (error)
      unchecked.push(`The rule ${node.rule} broke on this page: ${error.message} Disable it to audit the rest.`)
    // A frame that was not scanned makes the view partial, which says the same more strongly.
    return error || node.rule === "frame-tested" ? [] : [toFinding(node)]
  })
  return { findings, unchecked, applied, versions: { "axe-core": version } }
}
