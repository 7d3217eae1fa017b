import { attribute, matches, read } from "../../../schemas/dom.ts"
import { SECRET_FIELD } from "../../../schemas/secret-fields.ts"

// Markup for a prompt. Nothing is cut in mid-word, since half a secret would not be known for one.

const LONGEST_VALUE = 300
const LONGEST_TEXT = 300

const SILENT = "script, style, noscript, template, link, meta:not([name=viewport i], [http-equiv=refresh i])"
/** Their values are credentials or tokens, which a run need not know of. */
const PRIVATE_FIELD = `:is(${SECRET_FIELD}, input[type=hidden i])`
const PRIVATE_ATTRIBUTE = /nonce|csrf|xsrf|token|secret|^on/i
const VOID = "area, base, br, col, embed, hr, img, input, link, meta, source, track, wbr"

const escaped = (text: string): string => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;")

function openingOf(element: Element): string {
  const isPrivate = matches(element, PRIVATE_FIELD)
  const attributes = [...read(element, "attributes")].map(({ name, value }) => {
    const isShown = value.length <= LONGEST_VALUE && !PRIVATE_ATTRIBUTE.test(name) && !(isPrivate && name === "value")
    return ` ${name}="${isShown ? escaped(value).replaceAll('"', "&quot;") : "…"}"`
  })
  return `<${read(element, "localName")}${attributes.slice(0, 30).join("")}>`
}

function textOf({ nodeValue }: Node): string {
  const text = (nodeValue ?? "").replace(/\s+/g, " ")
  return escaped(text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT).replace(/\S*$/, "")}…` : text)
}

/** About `budget` characters of an element. `marked` is shown as a mark, with what stands nearest to it. */
export function markupOf(element: Element, budget: number, marked?: Element): string {
  let left = budget
  const spend = (text: string): string => ((left -= text.length), text)
  const holdsMark = (node: Node): boolean => marked !== undefined && Node.prototype.contains.call(node, marked)

  function childrenOf(parent: Element): string {
    const nodes = [...read(parent, "childNodes")]
    const middle = Math.max(0, nodes.findIndex(holdsMark))
    const written = new Map<number, string>()
    for (const at of [...nodes.keys()].sort((a, b) => Math.abs(a - middle) - Math.abs(b - middle))) {
      if (left <= 0 && !holdsMark(nodes[at] as Node)) break
      written.set(at, write(nodes[at] as Node))
    }
    return nodes.map((_, at) => written.get(at) ?? (at === 0 || written.has(at - 1) ? "…" : "")).join("")
  }

  function write(node: Node): string {
    if (node === marked) return "[THE ELEMENT]"
    if (node.nodeType === Node.TEXT_NODE) return spend(textOf(node))
    const each = node as Element
    if (node.nodeType !== Node.ELEMENT_NODE || (each !== element && matches(each, SILENT))) return ""
    const opening = spend(openingOf(each))
    if (matches(each, VOID)) return opening
    const isClosed = matches(each, SILENT) || attribute(each, "autocomplete")?.includes("password")
    return `${opening}${isClosed ? "…" : childrenOf(each)}${spend(`</${read(each, "localName")}>`)}`
  }

  return write(element).toWellFormed()
}
