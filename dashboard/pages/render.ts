import Handlebars from "handlebars/runtime"
import { LIMITS_OF_AUTOMATION } from "../../reporters/digest/wording.ts"
import * as look from "../../reporters/html/look.ts"
import client from "./client/main.ts?script"
import forms from "./styles/forms.css?text"
import layout from "./styles/layout.css?text"
import choice from "./templates/choice.hbs?template"
import compare from "./templates/compare.hbs?template"
import fault from "./templates/fault.hbs?template"
import faults from "./templates/faults.hbs?template"
import frame from "./templates/frame.hbs?template"
import history from "./templates/history.hbs?template"
import notice from "./templates/notice.hbs?template"
import progress from "./templates/progress.hbs?template"
import runRow from "./templates/run-row.hbs?template"
import run from "./templates/run.hbs?template"
import save from "./templates/save.hbs?template"
import site from "./templates/site.hbs?template"
import start from "./templates/start.hbs?template"
import stopped from "./templates/stopped.hbs?template"

const PAGES = { compare, history, notice, progress, run, save, site, start, stopped }

export type PageName = keyof typeof PAGES

export interface PageModel {
  readonly title: string
  /** What to mend, by the id of the field. */
  readonly faults?: Readonly<Record<string, string | undefined>> | undefined
  /** The path that every address starts with. A page for a stranger has none, and so no links. */
  readonly base?: string
  readonly [more: string]: unknown
}

const partials = { ...look.partials, ...look.compiled({ choice, fault, faults, runRow }) }
const style = [look.style, layout, forms].join("\n")
const script = `${client}.start()`

export const PAGE_POLICY: string = [
  "default-src 'none'",
  `style-src ${look.hashOf(style)}`,
  `script-src ${look.hashOf(script)}`,
  "img-src 'self' data:",
  "connect-src 'self'",
  "form-action 'self'",
  "base-uri 'none'",
  "frame-ancestors 'none'",
].join("; ")

export function renderPage(name: PageName, model: PageModel): string {
  const whole = { ...model, isOn: { [name]: true }, style, script, limits: LIMITS_OF_AUTOMATION }
  return Handlebars.template(frame)(whole, { partials: { ...partials, content: Handlebars.template(PAGES[name]) } })
}
