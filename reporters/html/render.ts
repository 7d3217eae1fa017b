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
import { hashOf, partials, SHARED, style } from "./look.ts"
import { overviewOf } from "./overview.ts"
import { pictureInliner } from "./pictures.ts"
import { journeysModel, observationsModel, statesModel } from "./scenes.ts"
import { settledModel } from "./settled.ts"
import { speechModel } from "./speech.ts"
import { tabOrdersModel } from "./tab-order.ts"
import report from "./templates/report.hbs?template"
import { trendOf } from "./trend.ts"

/** A precompiled template is JSON and self-contained functions, so it can travel to the browser as source. */
function sourceOf(specification: TemplateSpecification): string {
  const members = Object.entries(specification).map(
    ([key, value]) => `"${key}": ${typeof value === "function" ? String(value) : JSON.stringify(value)}`,
  )
  return `{${members.join(",")}}`
}

/** JSON for a script element, which only a `<` could end. Pictures that are in the markup are not held twice. */
function embeddedJson(catalog: Catalog, drawn: ReadonlySet<Entry>): string {
  const entries = catalog.entries.map((entry) => (drawn.has(entry) ? { ...entry, pictures: undefined } : entry))
  return JSON.stringify({ ...catalog, entries }).replaceAll("<", "\\u003c")
}

/** `back` is the address of the dashboard's page that leads to the report. */
export function renderHtml(results: Results, context: ReporterContext, back?: string): string {
  // A journey or a failure has few pictures and nothing else to show, so those are inlined before the defects'.
  const inliner = pictureInliner(context)
  const overview = overviewOf(results, inliner)
  const journeysShown = journeysModel(results, inliner)
  const catalog = buildCatalog(results, inliner)
  const { lists, drawn } = groupDefects(catalog, results)
  const sources = Object.entries(SHARED).map(([name, specification]) => `${name}: ${sourceOf(specification)}`)
  const script = `${client}.start({ ${sources.join(", ")} })`
  const model = {
    ...overview,
    back,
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
