import { attribute, matches } from "../dom.ts"
import type { PageScope } from "../frame.ts"

// The library reads state from attributes, which tell only how an element began. These give it the state of now.

export type Attributes = Record<string, string | undefined>

const CONTROLS = new Set(["button", "input", "optgroup", "option", "select", "textarea"])
const FIELDS = new Set(["input", "select", "textarea"])

const flag = (isSet: boolean): string | undefined => (isSet ? "" : undefined)

/** The value as it is shown. What a form would submit for an option or a button is not spoken. */
export function valueOf(element: Element, tag: string): string | number {
  if (tag === "option") return (element as HTMLOptionElement).label
  if (tag === "meter") return (element as HTMLMeterElement).value
  if (tag === "progress") return matches(element, ":indeterminate") ? "" : (element as HTMLProgressElement).value
  if (tag !== "input" && tag !== "textarea") return ""
  const { type, files, value } = element as HTMLInputElement
  if (type === "file") return Array.from(files ?? [], ({ name }) => name).join(", ")
  return type === "image" ? "" : value
}

function addControlState(attributes: Attributes, element: Element, tag: string): void {
  attributes["disabled"] = flag(matches(element, ":disabled"))
  if (FIELDS.has(tag) && matches(element, ":user-invalid")) attributes["aria-invalid"] ??= "true"
  if (tag === "option") attributes["selected"] = flag((element as HTMLOptionElement).selected)
  const { type, checked, indeterminate, popoverTargetElement: popover } = element as HTMLInputElement
  if (popover) attributes["aria-expanded"] ??= String(matches(popover, ":popover-open"))
  if (tag !== "input") return
  attributes["type"] = type
  if (type !== "checkbox" && type !== "radio") return
  const isMixed = type === "checkbox" && indeterminate
  attributes["checked"] = flag(checked && !isMixed)
  attributes["aria-checked"] = isMixed ? "mixed" : undefined
}

export const isSummary = (element: Element): boolean => matches(element, "details > summary:first-of-type")

export function attributesOf(scope: PageScope, element: Element, tag: string): Attributes {
  const attributes: Attributes = {}
  for (const name of Element.prototype.getAttributeNames.call(element)) {
    // A stylesheet may show what is `hidden`, so the computed style alone decides.
    if (name === "class" || name === "style" || name === "hidden") continue
    attributes[name] = attribute(element, name) ?? ""
  }
  if (CONTROLS.has(tag)) addControlState(attributes, element, tag)
  if (tag === "summary" && isSummary(element)) attributes["aria-expanded"] = String(matches(element, "[open] > *"))
  if (tag.includes("-")) {
    for (const [property, value] of Object.entries(scope.internals(element) ?? {}))
      attributes[property.toLowerCase().replace(/^aria/, "aria-")] ??= value
  }
  return attributes
}
