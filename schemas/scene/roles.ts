import { getHtmlAriaRole, mapAliasedRoles } from "virtual-screen-reader:inner"
import { LANDMARKS } from "../roles.ts"
import type { OutlineKind } from "../vocabulary.ts"
import type { RenderedElement } from "./rendered.ts"
import { isSummary } from "./state.ts"

const words = (list: string): ReadonlySet<string> => new Set(list.split(" "))

const BY_ANCESTORS = words("aside footer header li td th")
const BY_NAME = words("aside img section")
const LINKS = words("link doc-backlink doc-biblioref doc-glossref doc-noteref")
const FIELDS = words("button checkbox combobox listbox radio searchbox slider spinbutton switch textbox")

/** ARIA has no role for these, so the library is silent on them. Browsers do expose them. */
function roleBeyondAria({ localName, type, source, attributes }: RenderedElement): string | undefined {
  switch (localName) {
    case "html":
      return "document"
    case "iframe":
    case "frame":
      return "frame"
    case "object":
      return (source as HTMLObjectElement).contentWindow ? "frame" : undefined
    case "embed":
      return type === "text/html" ? "frame" : undefined
    case "audio":
    case "video":
      return localName
    case "summary":
      return isSummary(source) ? "button" : undefined
    case "input":
      return type === "file" || type === "color" ? "button" : "textbox"
    default:
      return attributes["href"] === "" && localName === "a" ? "link" : undefined
  }
}

function ancestorsOf(element: RenderedElement): Array<RenderedElement> {
  const ancestors: Array<RenderedElement> = []
  for (let each = element.parentElement; each; each = each.parentElement) ancestors.push(each)
  return ancestors
}

/** The role that an element has without a `role` attribute: https://w3c.github.io/html-aam/#html-element-role-mappings */
export function implicitRoleOf(element: RenderedElement): string {
  const { tagName, attributes } = element
  // Chromium exposes only the words of SVG's `text`, which the library would wrap in a group.
  if (tagName === "text") return "generic"
  const subject = BY_NAME.has(tagName)
    ? { tagName, attributes: { "aria-label": element.computedName, ...("alt" in attributes && { alt: "" }) } }
    : element
  const ancestors = BY_ANCESTORS.has(tagName) ? ancestorsOf(element) : undefined
  const role = mapAliasedRoles(getHtmlAriaRole(subject, { ignoreRoleAttribute: true, ancestors })?.name ?? "")
  return role === "" || role === "generic" ? (roleBeyondAria(element) ?? role) : role
}

export function outlineKindOf(role: string, name: string): OutlineKind | undefined {
  if (role === "heading") return "heading"
  if (LINKS.has(role)) return "link"
  if (FIELDS.has(role)) return "field"
  // https://w3c.github.io/aria/#form
  return LANDMARKS.has(role) && (role !== "form" || name !== "") ? "landmark" : undefined
}
