import { computeAccessibleName } from "virtual-screen-reader:inner"
import { matches, renderedParentOf, rootOf } from "../dom.ts"
import { contentOf } from "./content.ts"
import { isOnImage, isTrue } from "./exposure.ts"
import { isPassword } from "./passwords.ts"
import type { Scene } from "./scene.ts"
import { attributesOf, valueOf, type Attributes } from "./state.ts"

// Stand-ins for DOM nodes, with as much of the DOM's interface as the library and its name computation use. Through
// them it sees the page as rendered: shadow roots and slots in place, generated text, live state, and no password.
// Each style, attribute and name is read once.

/** SVG keeps these out of the picture, whatever their `display`: https://w3c.github.io/svg-aam/#exclude_elements */
const NEVER_RENDERED = new Set("clipPath defs desc marker mask metadata pattern script style symbol title".split(" "))

export type Rendered = RenderedElement | RenderedText

export class RenderedText {
  readonly nodeType = 3
  readonly ELEMENT_NODE = 1
  readonly TEXT_NODE = 3
  readonly textContent: string
  /** Absent for generated text and for a field's value. */
  readonly source: Node | undefined
  readonly parentElement: RenderedElement

  constructor(parent: RenderedElement, text: string, source?: Node) {
    this.parentElement = parent
    this.textContent = text
    this.source = source
  }
}

const OWNER_DOCUMENT = { defaultView: { getComputedStyle: (element: RenderedElement): RenderedElement => element } }

export class RenderedElement {
  readonly nodeType = 1
  readonly ELEMENT_NODE = 1
  readonly ownerDocument = OWNER_DOCUMENT
  readonly source: Element
  readonly localName: string
  readonly attributes: Attributes
  /** Neither it nor anything in it is read. */
  readonly isHidden: boolean
  /** It is not read, but its descendants may be. */
  readonly isInvisible: boolean
  readonly isPassword: boolean
  /** The library takes this in place of working a role out. */
  computedRole = ""
  readonly #scene: Scene
  readonly #display: string
  readonly #skipsContent: boolean
  #children: Array<Rendered> | undefined
  #name: string | undefined
  #attributeNodes: Map<string, { value: string }> | undefined

  constructor(scene: Scene, source: Element) {
    const { scope } = scene
    const tag = Reflect.get(Element.prototype, "localName", source)
    const style = scope.window.getComputedStyle(source)
    this.#scene = scene
    this.source = source
    this.localName = tag
    this.attributes = attributesOf(scope, source, tag)
    // Browsers do not let a page hide the whole of itself.
    if (tag === "html" || tag === "body") this.attributes["aria-hidden"] = undefined
    // Chromium takes an anchor that a script has made clickable for a link.
    if (tag === "a" && !this.hasAttribute("href") && source.hasChildNodes() && scene.isClickable(source))
      this.attributes["href"] = ""
    this.#display = tag === "br" ? "block" : style.display
    if (tag === "area") this.#display = isOnImage(source) ? "inline" : "none"
    this.#skipsContent = this.#display !== "inline" && style.contentVisibility === "hidden"
    const isInert = this.hasAttribute("inert") || style.getPropertyValue("interactivity") === "inert"
    this.isHidden =
      this.#display === "none" || isInert || isTrue(this.attributes["aria-hidden"]) || NEVER_RENDERED.has(tag)
    this.isInvisible = style.visibility === "hidden" || style.visibility === "collapse"
    this.isPassword = isPassword(scope, source, tag)
    if (this.isPassword) this.attributes["value"] = undefined
  }

  #readChildren(): Array<Rendered> {
    if (this.localName === "textarea") return [new RenderedText(this, String(this.value))]
    const children: Array<Rendered> = []
    for (const each of this.#skipsContent ? [] : contentOf(this.#scene.scope, this.source, this.localName)) {
      const child = "tagName" in each ? this.#scene.of(each) : new RenderedText(this, each.text, each.node)
      if (child.nodeType === 1 && child.#isBareSlot) for (const slotted of child.content) children.push(slotted)
      else children.push(child)
    }
    return children
  }

  get #isBareSlot(): boolean {
    return this.localName === "slot" && this.#display === "contents" && !this.isHidden && !this.hasAttribute("role")
  }

  get content(): Array<Rendered> {
    return (this.#children ??= this.#readChildren())
  }

  /** The content, for names. Their computation overlooks the label of a button that is part of another's name. */
  get childNodes(): Array<Rendered> {
    const isButton = this.localName === "button" || this.attributes["role"] === "button"
    const label = isButton ? this.attributes["aria-label"]?.trim() : undefined
    return label ? [new RenderedText(this, label)] : this.content
  }

  get computedName(): string {
    return (this.#name ??= computeAccessibleName(this).trim())
  }

  get tagName(): string {
    return this.localName
  }

  get parentElement(): RenderedElement | undefined {
    const parent = renderedParentOf(this.source)
    return parent && this.#scene.of(parent)
  }

  get textContent(): string {
    return this.content.map((child) => child.textContent).join("")
  }

  get value(): string | number {
    return this.isPassword ? "" : valueOf(this.source, this.localName)
  }

  get type(): string | undefined {
    return this.attributes["type"]
  }

  get size(): number {
    return Number(this.attributes["size"])
  }

  get multiple(): boolean {
    return this.hasAttribute("multiple")
  }

  get selected(): boolean {
    return this.hasAttribute("selected")
  }

  get options(): Array<RenderedElement> {
    return this.querySelectorAll("option")
  }

  get selectedOptions(): Array<RenderedElement> {
    return this.options.filter((option) => option.selected)
  }

  get labels(): Array<RenderedElement> | null {
    return this.#scene.labelsOf(this.source)
  }

  get ownerSVGElement(): unknown {
    return (this.source as Partial<SVGElement>).ownerSVGElement
  }

  /** It is its own computed style, of which two properties are asked. */
  getPropertyValue(property: "display" | "visibility"): string {
    if (property === "display") return this.isHidden ? "none" : this.#display
    return this.isInvisible ? "hidden" : "visible"
  }

  getAttribute(name: string): string | null {
    return this.attributes[name] ?? null
  }

  hasAttribute(name: string): boolean {
    return this.attributes[name] !== undefined
  }

  /** The name computation tells by their identity which attributes it has used. */
  getAttributeNode(name: string): { value: string } | null {
    const value = this.attributes[name]
    if (value === undefined) return null
    this.#attributeNodes ??= new Map()
    const node = this.#attributeNodes.get(name) ?? { value }
    this.#attributeNodes.set(name, node)
    return node
  }

  assignedNodes(): Array<Rendered> {
    return this.content
  }

  matches(selector: string): boolean {
    return matches(this.source, selector)
  }

  querySelector(selector: string): RenderedElement | null {
    return this.#scene.orNull(Element.prototype.querySelector.call(this.source, selector))
  }

  querySelectorAll(selector: string): Array<RenderedElement> {
    return Array.from(Element.prototype.querySelectorAll.call(this.source, selector), (each) => this.#scene.of(each))
  }

  /** Where ids are looked up. The library wants an element for that, and the name computation a document. */
  getRootNode(): object {
    const root = (): ReturnType<typeof rootOf> => rootOf(this.source)
    return {
      nodeType: 1,
      getElementById: (id: string) => this.#scene.orNull(root().getElementById(id)),
      querySelector: (selector: string) => this.#scene.orNull(root().querySelector(selector)),
    }
  }
}
