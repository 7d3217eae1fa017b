import { createHash } from "node:crypto"
import Handlebars from "handlebars/runtime"
import type { Results } from "../../schemas/results.ts"
import type { ReporterContext } from "../../schemas/step.ts"
import { modelUseOf } from "../digest/explanations.ts"
import { baselineModel } from "./baseline.ts"
import { buildCatalog } from "./build-catalog.ts"
import { criteriaModel, passedModel } from "./by-criterion.ts"
import type { Catalog, Entry } from "./catalog.ts"
import client from "./client/main.ts?script"
import { explanationsModel } from "./explanations.ts"
import { groupDefects } from "./groups.ts"
import { overviewOf } from "./overview.ts"
import { pictureInliner } from "./pictures.ts"
import { journeysModel, observationsModel, statesModel } from "./scenes.ts"
import { settledModel } from "./settled.ts"
import { speechModel } from "./speech.ts"
import base from "./styles/base.css?text"
import defects from "./styles/defects.css?text"
import explanationsStyle from "./styles/explanations.css?text"
import page from "./styles/page.css?text"
import placesStyle from "./styles/places.css?text"
import print from "./styles/print.css?text"
import sections from "./styles/sections.css?text"
import speechStyle from "./styles/speech.css?text"
import summaryStyle from "./styles/summary.css?text"
import tabOrderStyle from "./styles/tab-order.css?text"
import { tabOrdersModel } from "./tab-order.ts"
import address from "./templates/address.hbs?template"
import criteria from "./templates/criteria.hbs?template"
import defect from "./templates/defect.hbs?template"
import explanations from "./templates/explanations.hbs?template"
import filters from "./templates/filters.hbs?template"
import journeys from "./templates/journeys.hbs?template"
import list from "./templates/list.hbs?template"
import past from "./templates/past.hbs?template"
import places from "./templates/places.hbs?template"
import report from "./templates/report.hbs?template"
import reproduce from "./templates/reproduce.hbs?template"
import settled from "./templates/settled.hbs?template"
import speech from "./templates/speech.hbs?template"
import states from "./templates/states.hbs?template"
import summary from "./templates/summary.hbs?template"
import tabOrders from "./templates/tab-orders.hbs?template"
import tally from "./templates/tally.hbs?template"
import trend from "./templates/trend.hbs?template"
import unaudited from "./templates/unaudited.hbs?template"
import { trendOf } from "./trend.ts"

/** The templates that the report's script draws from too. */
const SHARED = { address, defect, places, reproduce }
const OTHERS = {
  criteria,
  explanations,
  filters,
  journeys,
  list,
  past,
  settled,
  speech,
  states,
  summary,
  tabOrders,
  tally,
  trend,
  unaudited,
}

const partials = Object.fromEntries(
  Object.entries({ ...SHARED, ...OTHERS }).map(([name, specification]) => [name, Handlebars.template(specification)]),
)

/** A precompiled template is JSON and self-contained functions, so it can travel to the browser as source. */
function sourceOf(specification: TemplateSpecification): string {
  const members = Object.entries(specification).map(
    ([key, value]) => `"${key}": ${typeof value === "function" ? String(value) : JSON.stringify(value)}`,
  )
  return `{${members.join(",")}}`
}

// A browser reads each line break as LF before it hashes a script or a style, and a checkout may hold CRLF.
const hashOf = (source: string): string =>
  `'sha256-${createHash("sha256").update(source.replaceAll("\r\n", "\n")).digest("base64")}'`

/** JSON for a script element, which only a `<` could end. Pictures that are in the markup are not held twice. */
function embeddedJson(catalog: Catalog, drawn: ReadonlySet<Entry>): string {
  const entries = catalog.entries.map((entry) => (drawn.has(entry) ? { ...entry, pictures: undefined } : entry))
  return JSON.stringify({ ...catalog, entries }).replaceAll("<", "\\u003c")
}

export function renderHtml(results: Results, context: ReporterContext): string {
  // A journey or a failure has few pictures and nothing else to show, so those are inlined before the defects'.
  const inliner = pictureInliner(context)
  const overview = overviewOf(results, inliner)
  const journeysShown = journeysModel(results, inliner)
  const catalog = buildCatalog(results, inliner)
  const { lists, drawn } = groupDefects(catalog, results)
  const style = [
    base,
    page,
    summaryStyle,
    defects,
    placesStyle,
    sections,
    speechStyle,
    tabOrderStyle,
    explanationsStyle,
    print,
  ].join("\n")
  const sources = Object.entries(SHARED).map(([name, specification]) => `${name}: ${sourceOf(specification)}`)
  const script = `${client}.start({ ${sources.join(", ")} })`
  const model = {
    ...overview,
    baseline: baselineModel(results),
    lists,
    explanations: explanationsModel(results),
    modelUse: modelUseOf(results),
    hasDefects: catalog.entries.length > 0,
    hasReviews: catalog.entries.some(({ card }) => card.group === "review"),
    settled: settledModel(results),
    journeys: journeysShown,
    observations: observationsModel(results),
    states: statesModel(results),
    speech: speechModel(results, context),
    tabOrders: tabOrdersModel(results, inliner),
    trend: trendOf(results),
    criteria: criteriaModel(results),
    passed: passedModel(results),
    catalog: embeddedJson(catalog, drawn),
    style,
    script,
    styleHash: hashOf(style),
    scriptHash: hashOf(script),
  }
  return Handlebars.template(report)(model, { partials })
}
