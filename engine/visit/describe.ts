import type { ElementRef, PageScript } from "../../schemas/frame.ts"
import type { Finding } from "../../schemas/step.ts"
import type { FrameDocument } from "../browser/documents.ts"
import elementsSource from "../browser/page/elements.ts?script"
import type * as Elements from "../browser/page/elements.ts"
import { INTO } from "../browser/page/selector.ts"
import type { Tab } from "../browser/tab.ts"

export const elements: PageScript<typeof Elements> = { source: elementsSource }

/** A finding, with what the page says of its element. */
export interface Sighting extends Elements.Described {
  readonly step: string
  readonly finding: Finding
  readonly document: FrameDocument
}

/** The frames that hold a document, outermost first, each as its element in the document around it. */
export const ownersOf = ({ parent, owner }: FrameDocument): Array<{ document: FrameDocument; owner: ElementRef }> =>
  parent && owner ? [...ownersOf(parent), { document: parent, owner }] : []

async function describeIn(
  document: FrameDocument,
  step: string,
  findings: ReadonlyArray<Finding>,
): Promise<Array<Sighting>> {
  const around = await Promise.all(
    ownersOf(document).map((each) => each.document.call(elements, "describe", [each.owner])),
  )
  const within = (part: "selector" | "path", own: string): string =>
    [...around.flat().map((frame) => frame[part]), own].join(INTO)
  const described = await document.call(
    elements,
    "describe",
    findings.map(({ element, selector }) => element ?? selector ?? null),
  )
  return described.map((each, index) => ({
    ...each,
    selector: within("selector", each.selector),
    path: within("path", each.path),
    step,
    finding: findings[index] as Finding,
    document,
  }))
}

export async function describe(tab: Tab, step: string, findings: ReadonlyArray<Finding>): Promise<Array<Sighting>> {
  const byFrame = Map.groupBy(findings, ({ element }) => element?.frame ?? tab.documents.top.id)
  const sightings = [...byFrame].map(([frame, found]) => {
    const document = tab.documents.get(frame)
    if (!document) throw new Error("a frame with findings was removed")
    return describeIn(document, step, found)
  })
  return (await Promise.all(sightings)).flat()
}
