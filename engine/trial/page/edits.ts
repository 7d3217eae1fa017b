import { read, rootOf } from "../../../schemas/dom.ts"
import type { Edit, Patch } from "../../../schemas/explanation.ts"
import type { PageScope } from "../../../schemas/frame.ts"
import { Refusal, vetCss, Vetter } from "./vetting.ts"

/** The browser reads the markup, inertly, and the very nodes that were vetted go into the page. */
function parse(markup: string, parent: Element | null): { readonly nodes: DocumentFragment; readonly text: string } {
  const isSvg = parent?.namespaceURI === "http://www.w3.org/2000/svg"
  // A document of the script's own, which no Trusted Types policy of the page binds.
  const inert = new Document().implementation.createHTMLDocument()
  const template = inert.createElement("template")
  template.innerHTML = isSvg ? `<svg>${markup}</svg>` : markup
  const nodes = template.content
  const walker = inert.createTreeWalker(nodes, NodeFilter.SHOW_COMMENT)
  if (walker.nextNode()) throw new Refusal("has a comment, which could hide anything")
  const wrapper = isSvg ? nodes.firstElementChild : null
  if (wrapper && nodes.childNodes.length > 1) throw new Refusal("breaks out of its <svg>")
  const text = (wrapper ?? template).innerHTML
  wrapper?.replaceWith(...wrapper.childNodes)
  return { nodes, text }
}

/** An edit that has passed, as it will be applied. */
interface Vetted extends Edit {
  readonly nodes?: DocumentFragment
}

function vet(edits: ReadonlyArray<Edit>, element: Element, vetter: Vetter): Array<Vetted> {
  let tag = read(element, "localName")
  return edits.map(({ do: kind, name = "", value = "" }): Vetted => {
    switch (kind) {
      case "set-attribute":
        vetter.attribute(tag, name, value)
        return { do: kind, name, value }
      case "remove-attribute":
        vetter.removal(name)
        return { do: kind, name }
      case "rename":
        tag = name.toLowerCase()
        vetter.newName(tag)
        return { do: kind, name: tag }
      default: {
        const isInside = kind === "prepend" || kind === "append"
        const { nodes, text } = parse(value, isInside ? element : read(element, "parentElement"))
        vetter.markup(nodes)
        return { do: kind, value: text, nodes }
      }
    }
  })
}

function renamed({ document }: PageScope, element: Element, name: string): Element {
  const heir = document.createElementNS(read(element, "namespaceURI"), name)
  for (const each of read(element, "attributes")) heir.setAttributeNode(each.cloneNode() as Attr)
  heir.append(...read(element, "childNodes"))
  Element.prototype.replaceWith.call(element, heir)
  return heir
}

/** Gives the element that later edits are about. */
function perform(scope: PageScope, element: Element, { do: kind, name = "", value = "", nodes }: Vetted): Element {
  const first = nodes?.firstElementChild
  const { prototype } = Element
  switch (kind) {
    case "set-attribute":
      prototype.setAttribute.call(element, name, value)
      return element
    case "remove-attribute":
      prototype.removeAttribute.call(element, name)
      return element
    case "rename":
      return renamed(scope, element, name)
    case "wrap":
      if (!first) throw new Error("it has no element to wrap with")
      prototype.before.call(element, nodes)
      first.append(element)
      return element
    case "replace":
      prototype.replaceWith.call(element, nodes ?? "")
      return first ?? element
    default: {
      // What is added to a whole page is its title, or else belongs in its body.
      const { documentElement, head, body } = scope.document
      const holder = first?.localName === "title" ? head : body
      prototype[kind].call(element === documentElement ? holder : element, nodes ?? "")
      return element
    }
  }
}

export interface Edited {
  /** With its markup as the browser read it. */
  readonly patch: Patch
  /** The element, or what has taken its place. */
  readonly heir: Element
}

/** Throws `Refusal`, before anything has changed, for a patch that is more than markup and CSS. */
export function edit(scope: PageScope, element: Element, { edits, css }: Patch): Edited {
  if (css) vetCss(css)
  const vetted = edits.length > 0 ? vet(edits, element, new Vetter(element, scope.document)) : []
  const root = rootOf(element)
  const heir = vetted.reduce((current, each) => perform(scope, current, each), element)
  if (css) {
    // Unlike a <style>, this is not bound by the page's Content Security Policy, and shifts no element.
    const sheet = new scope.window.CSSStyleSheet()
    sheet.replaceSync(css)
    root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet]
  }
  return {
    patch: {
      edits: vetted.map((each) => ({ do: each.do, name: each.name, value: each.value })),
      css: css || undefined,
    },
    heir,
  }
}
