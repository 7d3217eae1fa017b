import { createHash } from "node:crypto"
import Handlebars from "handlebars/runtime"
import type { Defect, Results } from "../../schemas/results.ts"
import type { ReporterContext } from "../../schemas/step.ts"
import { numeral } from "../digest/wording.ts"
import { buildCatalog } from "./build-catalog.ts"
import { defectModel, DEFECTS_AT_ONCE, type Catalog, type Entry } from "./catalog.ts"
import client from "./client/main.ts?script"
import { overviewOf } from "./overview.ts"
import base from "./styles/base.css?text"
import defects from "./styles/defects.css?text"
import page from "./styles/page.css?text"
import print from "./styles/print.css?text"
import summaryStyle from "./styles/summary.css?text"
import address from "./templates/address.hbs?template"
import defect from "./templates/defect.hbs?template"
import filters from "./templates/filters.hbs?template"
import list from "./templates/list.hbs?template"
import places from "./templates/places.hbs?template"
import report from "./templates/report.hbs?template"
import summary from "./templates/summary.hbs?template"
import tally from "./templates/tally.hbs?template"
import unaudited from "./templates/unaudited.hbs?template"

const partials = Object.fromEntries(
  Object.entries({ address, defect, filters, list, places, summary, tally, unaudited }).map(([name, specification]) => [
    name,
    Handlebars.template(specification),
  ]),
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

function listOf(catalog: Catalog, kind: Defect["kind"]): { drawn: Array<Entry>; model: object } {
  const entries = catalog.entries.filter(({ card }) => card.kind === kind)
  const drawn = entries.slice(0, DEFECTS_AT_ONCE)
  const model = {
    kind,
    count: numeral(entries.length),
    more: entries.length > drawn.length && numeral(entries.length - drawn.length),
    defects: drawn.map((entry, rank) => ({
      ...defectModel(catalog, entry),
      isOpen: kind === "violation" && rank === 0,
    })),
  }
  return { drawn, model }
}

/** JSON for a script element, which only a `<` could end. Pictures that are in the markup are not held twice. */
function embeddedJson(catalog: Catalog, drawn: ReadonlySet<Entry>): string {
  const entries = catalog.entries.map((entry) => (drawn.has(entry) ? { ...entry, pictures: undefined } : entry))
  return JSON.stringify({ ...catalog, entries }).replaceAll("<", "\\u003c")
}

export function renderHtml(results: Results, context: ReporterContext): string {
  const catalog = buildCatalog(results, context)
  const violations = listOf(catalog, "violation")
  const reviews = listOf(catalog, "review")
  const style = [base, page, summaryStyle, defects, print].join("\n")
  const templates = `{ address: ${sourceOf(address)}, defect: ${sourceOf(defect)}, places: ${sourceOf(places)} }`
  const script = `${client}.start(${templates})`
  const model = {
    ...overviewOf(results),
    violations: violations.model,
    reviews: reviews.model,
    hasDefects: catalog.entries.length > 0,
    catalog: embeddedJson(catalog, new Set([...violations.drawn, ...reviews.drawn])),
    style,
    script,
    styleHash: hashOf(style),
    scriptHash: hashOf(script),
  }
  return Handlebars.template(report)(model, { partials })
}
