import { numeral } from "../../schemas/count.ts"
import type { Defect, Evidence, Occurrence, Results } from "../../schemas/results.ts"
import type { Impact } from "../../schemas/vocabulary.ts"
import { reachOf, type ViewOf } from "../digest/defects.ts"
import { conditionsOf } from "../digest/devices.ts"
import { announcementText } from "../digest/speech.ts"
import { noveltyText, standingOf, waiverText } from "../digest/standing.ts"

const MOST_STATES = 8

export type Group = "new" | "violations" | "known" | "unscripted" | "waived" | "review"

interface Fact {
  readonly name: string
  readonly value: string
  /** The value is a colour. */
  readonly isColor?: boolean
}

/** What is said of one defect alone, by way of its example. */
export interface Card extends Partial<Pick<Occurrence, "selector" | "html" | "path" | "message" | "frame">> {
  readonly id: string
  readonly group: Group
  readonly isReview: boolean
  readonly impact: Impact
  readonly reach: string
  readonly failsGate: boolean
  /** Such as "2 new", where its list does not say it all. */
  readonly novelty: string | undefined
  /** Why it is new or waived. */
  readonly why: string | undefined
  readonly devices: ReadonlyArray<Fact>
  readonly announced: string | undefined
  readonly users: string
  readonly states: string
  /** The selector of the occurrence that its evidence shows, if that is not the example. */
  readonly pictured: string | undefined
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

function groupOf(defect: Defect): Group {
  const standing = standingOf(defect)
  if (standing === "waived") return standing
  if (defect.kind === "review") return "review"
  return standing === "open" ? "violations" : standing
}

function noveltyOf(defect: Defect): string | undefined {
  if (standingOf(defect) !== "new") return undefined
  const fresh = defect.occurrences.filter((each) => standingOf(each) === "new").length
  if (fresh < defect.occurrences.length) return `${numeral(fresh)} new`
  return defect.kind === "review" ? "New" : undefined
}

interface Surroundings {
  readonly results: Results
  readonly viewOf: ViewOf
  readonly failing: ReadonlySet<string>
}

function spreadOf(
  { occurrences }: Defect,
  { results, viewOf }: Surroundings,
): Pick<Card, "devices" | "users" | "states"> {
  const views = [...new Set(occurrences.map(({ view }) => viewOf(view)))]
  const states = [...new Set(views.map(({ state }) => state))]
  const others = states.length > MOST_STATES ? ` and ${numeral(states.length - MOST_STATES)} more` : ""
  return {
    devices: results.devices
      .filter(({ name }) => views.some(({ device }) => device === name))
      .map((device) => ({ name: device.name, value: conditionsOf(device) })),
    users: [...new Set(views.flatMap(({ user }) => user ?? []))].join(", "),
    states: states.slice(0, MOST_STATES).join(", ") + others,
  }
}

export function cardOf(defect: Defect, example: Occurrence | undefined, surroundings: Surroundings): Card {
  const { viewOf, failing } = surroundings
  const { selector, html, path, message, frame, measured = {} } = example ?? {}
  const { foreground, background } = measured
  const { evidence, waiver } = defect
  const pictured = evidence?.selector === selector ? undefined : evidence?.selector
  return {
    id: defect.id,
    group: groupOf(defect),
    novelty: noveltyOf(defect),
    why: waiver ? waiverText(waiver) : noveltyText(example),
    ...spreadOf(defect, surroundings),
    pictured,
    isReview: defect.kind === "review",
    impact: defect.impact,
    reach: reachOf(defect, viewOf),
    failsGate: failing.has(defect.id),
    selector,
    html,
    path,
    message,
    frame,
    announced: announcementText(example ?? {}),
    measured: Object.entries(measured).map(measuredFact),
    swatch: isColor(foreground) && isColor(background) ? { foreground, background } : undefined,
    node: pictured === undefined ? nodeFacts(evidence?.node) : [],
  }
}
