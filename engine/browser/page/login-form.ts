import { isVisible, queryAll } from "./dom.ts"

/** A page with more text than this, outside its navigation, has content of its own. */
const MOST_TEXT = 1500
/** More is a form to register or to change settings. */
const MOST_OTHER_FIELDS = 2
const AROUND_CONTENT = "header, footer, nav, aside, [role=banner], [role=contentinfo], [role=navigation]"
const TEXT_FIELDS = "input:is(:not([type]), [type=text], [type=email], [type=tel]), textarea"
const SUBMIT = "button:not([type=button], [type=reset]), input[type=submit]"
const SIGN_IN = /\b(sign|log)[ -]?(in|on)\b/i
const SIGN_IN_HEADING = /^(please )?(sign|log)[ -]?(in|on)(\W*$| (to|with|required)\b)/i
const OTHER_PURPOSE = /\b(sign[ -]?up|register|create|join|change|update|save|set|reset|delete|check)\b/i

/** What a page shows in its own right, without the parts that every page has. */
function ownTextOf(root: HTMLElement): string {
  const around = [...root.querySelectorAll<HTMLElement>(AROUND_CONTENT)].filter(
    (part) => !part.parentElement?.closest(AROUND_CONTENT),
  )
  return around.reduce((rest, part) => rest.replace(part.innerText, ""), root.innerText)
}

/** The fields of the form that a password belongs to, if that form is for signing in. */
function loginFieldsBeside(document: Document, password: HTMLInputElement): Array<HTMLInputElement> | undefined {
  const inForm = (selector: string): Array<HTMLInputElement> =>
    [...document.querySelectorAll<HTMLInputElement>(selector)].filter(
      (control) => control.form === password.form && !control.closest(AROUND_CONTENT) && isVisible(control),
    )
  const buttons = inForm(SUBMIT).map((button) => button.textContent || button.value)
  const saysSignIn = buttons.some((label) => SIGN_IN.test(label))
  const saysOtherwise = password.autocomplete === "new-password" || buttons.some((label) => OTHER_PURPOSE.test(label))
  const fields = inForm(TEXT_FIELDS)
  return fields.length > MOST_OTHER_FIELDS || (saysOtherwise && !saysSignIn) ? undefined : [...fields, password]
}

/** Many a login asks for the password on a second page, or has only a button that leads to a provider. */
function firstStepFields(root: HTMLElement): Array<HTMLInputElement> | undefined {
  const heading = root.querySelector("h1, h2")?.textContent.trim() ?? ""
  if (!SIGN_IN_HEADING.test(heading)) return undefined
  const fields = [...root.querySelectorAll<HTMLInputElement>(TEXT_FIELDS)].filter(isVisible)
  return fields.length <= 1 && root.querySelector("button, input") ? fields : undefined
}

/** Tells one login form from another, where the page is little more than one. */
export function loginFormOf(document: Document): string | undefined {
  if (!document.body) return undefined
  // A box to sign in, in the header of every page, stands beside the content and not in its place.
  const [password, second] = queryAll<HTMLInputElement>(document, "input[type=password]").filter(
    (field) => isVisible(field) && !field.closest(AROUND_CONTENT),
  )
  if (second) return undefined
  const root = document.querySelector<HTMLElement>("main, [role=main]") ?? document.body
  const fields = password ? loginFieldsBeside(document, password) : firstStepFields(root)
  if (!fields) return undefined
  const text = ownTextOf(root)
  if (text.length > MOST_TEXT) return undefined
  // A wall may name the page that it stands for, or the request.
  const general = text.replace(/\S*\/\S*|\b[\da-f-]{8,}\b/gi, "").replace(/\s+/g, " ")
  return JSON.stringify(fields.map(({ name }) => name)) + general
}
