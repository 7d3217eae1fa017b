import type { ElementRef, PageScript } from "../../schemas/frame.ts"
import type { Occurrence } from "../../schemas/results.ts"
import type { Finding } from "../../schemas/step.ts"
import type { FrameDocument } from "../browser/documents.ts"
import elementsSource from "../browser/page/elements.ts?script"
import type * as Elements from "../browser/page/elements.ts"
import { INTO } from "../browser/page/selector.ts"
import type { Tab } from "../browser/tab.ts"
import { repeatedRows, type FramedRow } from "../defects/rows.ts"
import { idOf } from "../ids.ts"

export const elements: PageScript<typeof Elements> = { source: elementsSource }

const TRAIT_LENGTH = 8

/** A finding, with what the page says of its element. */
export interface Sighting extends Pick<Elements.Described, "ref" | "selector" | "html" | "path" | "component"> {
  readonly step: string
  readonly finding: Finding
  readonly document: FrameDocument
  /** What judges need to know of it. */
  readonly bearings: Pick<Occurrence, "rows" | "trait" | "within">
}

/** The frames that hold a document, outermost first, each as its element in the document around it. */
export const ownersOf = ({ parent, owner }: FrameDocument): Array<{ document: FrameDocument; owner: ElementRef }> =>
  parent && owner ? [...ownersOf(parent), { document: parent, owner }] : []

type Target = Pick<Finding, "element" | "selector">

interface Located<A extends Target = Finding> {
  readonly finding: A
  readonly document: FrameDocument
  /** The frames around the element, outermost first, and then the element. */
  readonly levels: ReadonlyArray<Elements.Described & { readonly frame: string }>
}

const partsOf = (selector: string): Array<string> => selector.split(INTO.trim()).map((part) => part.trim())

async function locateIn<A extends Target>(
  document: FrameDocument,
  findings: ReadonlyArray<A>,
  selectors: ReadonlyArray<string>,
): Promise<Array<Located<A>>> {
  const ask = async (frame: FrameDocument, targets: Elements.Question["targets"]): Promise<Located["levels"]> =>
    (await frame.call(elements, "describe", { targets, selectors })).map((each) => ({ ...each, frame: frame.id }))
  const around = await Promise.all(ownersOf(document).map((each) => ask(each.document, [each.owner])))
  const described = await ask(
    document,
    findings.map(({ element, selector }) => element ?? selector ?? null),
  )
  return described.map((own, index) => ({
    finding: findings[index] as A,
    document,
    levels: [...around.flat(), own],
  }))
}

async function locate<A extends Target>(
  tab: Tab,
  targets: ReadonlyArray<A>,
  selectors: ReadonlyArray<string>,
): Promise<Array<Located<A>>> {
  const byFrame = Map.groupBy(targets, ({ element }) => element?.frame ?? tab.documents.top.id)
  const locating = [...byFrame].map(([frame, found]) => {
    const document = tab.documents.get(frame)
    if (!document) throw new Error("a frame with findings was removed")
    return locateIn(document, found, selectors)
  })
  return (await Promise.all(locating)).flat()
}

const joined = ({ levels }: Located<Target>, part: "selector" | "path"): string =>
  levels.map((level) => level[part]).join(INTO)

export const selectorsOf = async <A extends Target>(tab: Tab, targets: ReadonlyArray<A>): Promise<Array<[A, string]>> =>
  (await locate(tab, targets, [])).map((located) => [located.finding, joined(located, "selector")])

/** Each part of the selector must match in a tree that lies inside that of the part before it. */
function isWithin({ levels }: Located, selector: string): boolean {
  const parts = partsOf(selector)
  const trees = levels.flatMap(({ matches }) => matches)
  return trees.reduce((met, tree) => met + Number(tree.includes(parts[met] ?? "")), 0) === parts.length
}

const rowsOf = ({ levels }: Located): Array<FramedRow> =>
  levels.flatMap(({ rows, frame }) => rows.map((row) => ({ ...row, frame })))

/** `selectors` are those that the judges ask about. */
export async function describe(
  tab: Tab,
  step: string,
  findings: ReadonlyArray<Finding>,
  selectors: ReadonlyArray<string>,
): Promise<Array<Sighting>> {
  const byRule = Map.groupBy(await locate(tab, findings, selectors.flatMap(partsOf)), ({ finding }) => finding.rule)

  return [...byRule.values()].flatMap((all) => {
    const rows = repeatedRows(all.map(rowsOf))
    return all.map((located, index): Sighting => {
      const { finding, document, levels } = located
      const { ref, html, component, trait } = levels.at(-1) as Elements.Described
      const within = selectors.filter((selector) => isWithin(located, selector))
      const bearings = {
        rows: rows[index]?.length ? rows[index] : undefined,
        trait: trait && idOf(trait).slice(0, TRAIT_LENGTH),
        within: within.length > 0 ? within : undefined,
      }
      return {
        step,
        finding,
        document,
        ref,
        html,
        component,
        selector: joined(located, "selector"),
        path: joined(located, "path"),
        bearings,
      }
    })
  })
}
