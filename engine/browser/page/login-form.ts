import { isVisible, queryAll } from "../../../schemas/dom.ts"

/** A page with more text than this, outside its navigation, has content of its own. */
const MOST_TEXT = 1500
/** A heading, a sentence and the labels. */
const MOST_LEAD = 200
const MOST_ELEMENTS = 300
/** More is a form to register or to change settings. */
const MOST_OTHER_FIELDS = 2
const MAIN = "main, [role=main]"
const AROUND_CONTENT = "header, footer, nav, aside, [role=banner], [role=contentinfo], [role=navigation]"
const TEXT_FIELDS = "input:is(:not([type]), [type=text], [type=email], [type=tel]), textarea"
const SUBMIT = "button:not([type=button], [type=reset]), input[type=submit]"
const SIGN_IN = /\b(sign|log)[ -]?(in|on)\b/i
const SIGN_IN_HEADING = /^(please )?(sign|log)[ -]?(in|on)(\W*$| (to|with|required)\b)/i
const PLEA =
  /\b(please|must|need to)( be)? (sign|log)(ed|ged)?[ -]?in\b|\b(sign|log)[ -]?in to (continue|view this|see this)/i
const NEW_PASSWORD = /\b(new|choose|create)\b/i
const OTHER_PURPOSE = /\b(sign[ -]?up|register|create|join|change|update|save|set|reset|delete|check)\b/i

/** What a page shows in its own right, without the parts that every page has. */
function contentTextOf(root: HTMLElement): string {
  const around = [...root.querySelectorAll<HTMLElement>(AROUND_CONTENT)].filter(
    (part) => !part.parentElement?.closest(AROUND_CONTENT),
  )
  return around.reduce((rest, part) => rest.replace(part.innerText, ""), root.innerText)
}

interface PasswordForm {
  readonly password: HTMLInputElement
  /** Its other fields. */
  readonly fields: ReadonlyArray<HTMLInputElement>
  /** The labels of those that submit it. */
  readonly buttons: ReadonlyArray<string>
}

function formAround(document: Document, password: HTMLInputElement): PasswordForm {
  const inForm = (selector: string): Array<HTMLInputElement> =>
    [...document.querySelectorAll<HTMLInputElement>(selector)].filter(
      (control) => control.form === password.form && !control.closest(AROUND_CONTENT) && isVisible(control),
    )
  const buttons = inForm(SUBMIT).map((button) => button.textContent || button.value)
  return { password, fields: inForm(TEXT_FIELDS), buttons }
}

const saysSignIn = ({ buttons }: PasswordForm): boolean => buttons.some((label) => SIGN_IN.test(label))

function isForSigningIn(form: PasswordForm): boolean {
  const { password, fields, buttons } = form
  if (fields.length > MOST_OTHER_FIELDS) return false
  if (saysSignIn(form)) return true
  const isAlone = fields.length === 0 && !password.form && buttons.every((label) => label.trim() === "")
  const isNew = password.autocomplete === "new-password" || NEW_PASSWORD.test(password.labels?.[0]?.innerText ?? "")
  return !isAlone && !isNew && !buttons.some((label) => OTHER_PURPOSE.test(label))
}

/** Of several password fields, only one with a form to itself that says so is a login, as beside a form to register. */
function loginAmong(forms: ReadonlyArray<PasswordForm>): PasswordForm | undefined {
  const isApart = (form: PasswordForm): boolean =>
    forms.every((other) => other === form || other.password.form !== form.password.form)
  return forms.find((form) => isForSigningIn(form) && (forms.length === 1 || (isApart(form) && saysSignIn(form))))
}

/** Whether the page's content opens with the login, so that a long text after it is only its small print. */
function opensWith(root: HTMLElement, login: PasswordForm): boolean {
  if (!saysSignIn(login) || !root.matches(MAIN) || !root.contains(login.password)) return false
  const lead = root.ownerDocument.createRange()
  lead.setStart(root, 0)
  lead.setEndBefore(login.password)
  return lead.toString().replace(/\s+/g, " ").length <= MOST_LEAD
}

/** Many a login asks for the password on a second page, or has only a button that leads to a provider. */
function firstStepFields(root: HTMLElement): Array<HTMLInputElement> | undefined {
  const heading = root.querySelector("h1, h2")?.textContent.trim() ?? ""
  if (!SIGN_IN_HEADING.test(heading)) return undefined
  const fields = [...root.querySelectorAll<HTMLInputElement>(TEXT_FIELDS)].filter(isVisible)
  return fields.length <= 1 && root.querySelector("button, input") ? fields : undefined
}

/** A page with next to nothing of its own may ask its visitor to sign in elsewhere, or in a frame. */
function standInFor(root: HTMLElement): string | undefined {
  // Laying out the text of a whole page costs far more than counting its elements.
  if (root.getElementsByTagName("*").length > MOST_ELEMENTS) return undefined
  const text = contentTextOf(root)
  if (text.length > MOST_LEAD) return undefined
  const framed = [...root.querySelectorAll("iframe")]
    .filter(isVisible)
    .flatMap(({ contentDocument }) => contentDocument ?? [])
  return PLEA.test(text) ? text : framed.map(loginFormOf).find((form) => form !== undefined)
}

/** Tells one login form from another, where the page is little more than one. */
export function loginFormOf(document: Document): string | undefined {
  if (!document.body) return undefined
  // A box to sign in, in the header of every page, stands beside the content and not in its place.
  const passwords = queryAll<HTMLInputElement>(document, "input[type=password]").filter(
    (field) => isVisible(field) && !field.closest(AROUND_CONTENT),
  )
  const root = document.querySelector<HTMLElement>(MAIN) ?? document.body
  const login = loginAmong(passwords.map((password) => formAround(document, password)))
  const fields = passwords.length === 0 ? firstStepFields(root) : login && [...login.fields, login.password]
  if (!fields) return standInFor(root)
  const text = contentTextOf(root)
  if (text.length > MOST_TEXT && !(login && opensWith(root, login))) return undefined
  // A wall may name the page that it stands for, or the request.
  const general = text.replace(/\S*\/\S*|\b[\da-f-]{8,}\b/gi, "").replace(/\s+/g, " ")
  return JSON.stringify(fields.map(({ name }) => name)) + general
}
