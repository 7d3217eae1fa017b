import { matches } from "../dom.ts"
import type { PageScope } from "../frame.ts"
import { PASSWORD_FIELD } from "../secret-fields.ts"

// A page shows a password on request by changing its field's type, or by putting another field in its place.

/** It is asked by an event, since a page with closed shadow roots is reached through a new copy of this script. */
const QUESTION = "curbcut:is-password"

/** Gives a set to fill with the document's password fields. What one holds stays a password once it is shown. */
export function watchPasswords({ document }: PageScope): Set<HTMLInputElement> {
  const fields = new Set<HTMLInputElement>()
  document.addEventListener(QUESTION, (event) => {
    const { detail } = event as CustomEvent<string>
    const former = [...fields].filter((field) => field.type !== "password" || !field.checkVisibility())
    if (former.some(({ value }) => value === detail)) event.preventDefault()
  })
  return fields
}

function isFormerPassword({ document, window }: PageScope, value: string): boolean {
  if (!value) return false
  return !document.dispatchEvent(new window.CustomEvent(QUESTION, { detail: value, cancelable: true }))
}

export function isPassword(scope: PageScope, element: Element, tag: string): boolean {
  if (tag !== "input" && tag !== "textarea") return false
  if (matches(element, PASSWORD_FIELD)) return true
  if (isFormerPassword(scope, (element as HTMLInputElement).value)) return true
  return !["none", ""].includes(scope.window.getComputedStyle(element).getPropertyValue("-webkit-text-security"))
}
