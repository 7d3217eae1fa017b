import type { Defect, Evidence, Occurrence } from "../../schemas/results.ts"
import type { Impact } from "../../schemas/vocabulary.ts"
import { exampleOf, reachOf, type ViewOf } from "../digest/defects.ts"

interface Fact {
  readonly name: string
  readonly value: string
  /** The value is a colour. */
  readonly isColor?: boolean
}

/** What is said of one defect alone, by way of its example. */
export interface Card extends Partial<Pick<Occurrence, "selector" | "html" | "path" | "message" | "frame">> {
  readonly id: string
  readonly kind: Defect["kind"]
  readonly isReview: boolean
  readonly impact: Impact
  readonly reach: string
  readonly failsGate: boolean
  readonly measured: ReadonlyArray<Fact>
  readonly swatch: { readonly foreground: string; readonly background: string } | undefined
  readonly node: ReadonlyArray<Fact>
}

/** Nothing else is painted: a paint could also be a `url()`. */
const isColor = (value: unknown): value is string => typeof value === "string" && /^#[\da-f]{3,8}$/i.test(value)

function measuredFact([key, value]: [string, string | number | boolean]): Fact {
  const name = key.replace(/(?<=[a-z])[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`)
  const isRatio = (key === "contrast" || key === "required") && typeof value === "number"
  return { name, value: isRatio ? `${value}:1` : String(value), isColor: isColor(value) || undefined }
}

function nodeFacts(node: Evidence["node"]): Array<Fact> {
  if (!node) return []
  const facts = [
    ["role", node.role],
    ["name", node.name === "" ? "(none)" : `“${node.name}”`],
    ...(node.ignored ? [["ignored", "true"] as const] : []),
    ...Object.entries(node.properties),
  ] as const
  return facts.map(([name, value]) => ({ name, value }))
}

export function cardOf(defect: Defect, viewOf: ViewOf, failing: ReadonlySet<string>): Card {
  const { selector, html, path, message, frame, measured = {} } = exampleOf(defect) ?? {}
  const { foreground, background } = measured
  return {
    id: defect.id,
    kind: defect.kind,
    isReview: defect.kind === "review",
    impact: defect.impact,
    reach: reachOf(defect, viewOf),
    failsGate: failing.has(defect.id),
    selector,
    html,
    path,
    message,
    frame,
    measured: Object.entries(measured).map(measuredFact),
    swatch: isColor(foreground) && isColor(background) ? { foreground, background } : undefined,
    node: nodeFacts(defect.evidence?.node),
  }
}
