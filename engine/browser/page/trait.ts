import { signatureOf } from "../../defects/component.ts"
import { stemOf } from "../../defects/names.ts"
import { attribute } from "../../../schemas/dom.ts"
import { namesOf } from "./lineage.ts"

const LONGEST_TEXT = 80

/** The last part of the address that it shows or leads to, without the hash that a build may have added. */
function targetOf(element: Element): string | undefined {
  const address = attribute(element, "src") ?? attribute(element, "href") ?? ""
  const path = URL.parse(address, "https://site.invalid/")?.pathname ?? ""
  const name = path.startsWith("/") ? path.split("/").findLast(Boolean) : undefined
  return name && stemOf(name.replaceAll(".", "-"))
}

function textOf(element: Element): string | undefined {
  const nodes: NodeList = Reflect.get(Node.prototype, "childNodes", element)
  const text = [...nodes].map((node) => (node.nodeType === Node.TEXT_NODE ? node.nodeValue : "")).join("")
  return text.replace(/[\s\d]+/g, "").slice(0, LONGEST_TEXT) || undefined
}

/** What tells an element that has moved from another like it. Text is often edited, so it is the last resort. */
export function traitOf(element: Element): string | undefined {
  const names = namesOf(element)
  const isNameless = signatureOf(names) === names.tag
  return (names.id && stemOf(names.id)) || targetOf(element) || (isNameless ? textOf(element) : undefined)
}
