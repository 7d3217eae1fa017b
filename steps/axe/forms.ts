// A form's fields shadow its properties by name. With a field named `nodeType`, axe takes the form for no element, and
// passes all that is in it.

/** Common names, whose shadowing axe allows for. */
const HARMLESS = new Set([
  "id",
  "role",
  "attributes",
  "children",
  "remove",
  "prefix",
  "part",
  "slot",
  "before",
  "after",
])

const shadows = (name: string | null): boolean => name !== null && name in Element.prototype && !HARMLESS.has(name)

/** Takes such fields out of their forms, without moving them. Returns a function that puts them back. */
export function unshadowForms(document: Document): () => void {
  const fields = [
    ...document.querySelectorAll("form :is(input, select, textarea, button, output, fieldset):not([form])"),
  ]
  const shadowing = fields.filter((field) => shadows(field.getAttribute("name")) || shadows(field.id))
  for (const field of shadowing) field.setAttribute("form", "")
  return () => shadowing.forEach((field) => field.removeAttribute("form"))
}
