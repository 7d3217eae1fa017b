import { attribute, matches, read, referencedBy } from "../../../../schemas/dom.ts"
import type { Facts } from "../../page/facts.ts"
import { fieldsIn } from "../../page/fields.ts"
import { flat, quoted, wordsOf } from "../../page/words.ts"
import type { Failure, PageRule } from "../../rule.ts"

const MESSAGE =
  ":is([role=alert], [id*=error i], [class*=error i], [class*=invalid i]):not(input, select, textarea, :has(input, select, textarea))"
const REFERENCES = ["aria-describedby", "aria-errormessage", "aria-labelledby"]
/** Fewer may be the ligature of an icon. */
const FEWEST_WORDS = 3

const textOf = (element: Element): string => flat(read(element, "textContent"))

const formOf = (element: Element): Element => element.closest("form") ?? element.ownerDocument.documentElement

function unheard(message: Element, facts: Facts): Failure | undefined {
  const text = textOf(message)
  const described = fieldsIn(facts).flatMap((field) => REFERENCES.flatMap((name) => referencedBy(field, name)))
  const isCopied = textOf(facts.document.documentElement).split(text).length > 2
  const isInName = facts
    .all("[aria-label], [aria-description], [title]")
    .some((each) => ["aria-label", "aria-description", "title"].some((name) => attribute(each, name)?.includes(text)))
  if (isCopied || isInName || described.some((each) => each.contains(message) || message.contains(each)))
    return undefined
  return { kind: "violation", message: `The error ${quoted(text)} is shown, but hidden from assistive technology.` }
}

function untold(field: Element, facts: Facts): Failure | undefined {
  const referenced = ["aria-describedby", "aria-errormessage"].flatMap((name) => referencedBy(field, name))
  const messages = [...referenced, ...Element.prototype.querySelectorAll.call(formOf(field), MESSAGE)]
  if (messages.some((each) => textOf(each) !== "" && facts.isVisible(each))) return undefined
  return { kind: "review", message: "It is marked as invalid, and no error text was found. Check that one is shown." }
}

/** A frame or a form behind a dialog is hidden as a whole, so the message's own field must be exposed. */
const isShownToEyesAlone = (message: Element, facts: Facts): boolean =>
  wordsOf(textOf(message)).length >= FEWEST_WORDS &&
  facts.isVisible(message) &&
  fieldsIn(facts).some((field) => formOf(field) === formOf(message))

export default {
  appliesTo: (facts) => [
    ...facts.all(`form [aria-hidden=true i]${MESSAGE}`).filter((message) => isShownToEyesAlone(message, facts)),
    // Frameworks mark a required field as invalid before anything is typed.
    ...fieldsIn(facts).filter(
      (field) => matches(field, "[aria-invalid=true i]:not(:invalid)") && facts.isVisible(field),
    ),
  ],
  expects: (element, facts) => (facts.isExposed(element) ? untold(element, facts) : unheard(element, facts)),
} satisfies PageRule
