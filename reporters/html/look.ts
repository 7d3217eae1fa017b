import { createHash } from "node:crypto"
import Handlebars from "handlebars/runtime"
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
import address from "./templates/address.hbs?template"
import brand from "./templates/brand.hbs?template"
import criteria from "./templates/criteria.hbs?template"
import defect from "./templates/defect.hbs?template"
import explanations from "./templates/explanations.hbs?template"
import filters from "./templates/filters.hbs?template"
import icon from "./templates/icon.hbs?template"
import journeys from "./templates/journeys.hbs?template"
import list from "./templates/list.hbs?template"
import past from "./templates/past.hbs?template"
import places from "./templates/places.hbs?template"
import reproduce from "./templates/reproduce.hbs?template"
import settled from "./templates/settled.hbs?template"
import speech from "./templates/speech.hbs?template"
import states from "./templates/states.hbs?template"
import summary from "./templates/summary.hbs?template"
import tabOrders from "./templates/tab-orders.hbs?template"
import tally from "./templates/tally.hbs?template"
import trend from "./templates/trend.hbs?template"
import unaudited from "./templates/unaudited.hbs?template"

// The stylesheet and the partials of the report, which the dashboard shares.

/** The templates that the report's script draws from too. */
export const SHARED = { address, defect, places, reproduce }
const OTHERS = {
  brand,
  criteria,
  explanations,
  filters,
  icon,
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

type Partials = Readonly<Record<string, Handlebars.TemplateDelegate>>

export const compiled = (templates: Readonly<Record<string, TemplateSpecification>>): Partials =>
  Object.fromEntries(Object.entries(templates).map(([name, template]) => [name, Handlebars.template(template)]))

export const partials: Partials = compiled({ ...SHARED, ...OTHERS })

export const style: string = [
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

// A browser reads each line break as LF before it hashes a script or a style, and a checkout may hold CRLF.
export const hashOf = (source: string): string =>
  `'sha256-${createHash("sha256").update(source.replaceAll("\r\n", "\n")).digest("base64")}'`
