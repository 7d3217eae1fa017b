import Handlebars from "handlebars/runtime.js"
import type { Results } from "../../schemas/results.ts"
import type { ReporterContext } from "../../schemas/step.ts"
import { headlineOf } from "../digest/verdict.ts"
import report from "./templates/report.hbs?template"

export function renderHtml(results: Results, _context: ReporterContext): string {
  return Handlebars.template(report)({ headline: headlineOf(results) })
}
