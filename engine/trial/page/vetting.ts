import { read } from "../../../schemas/dom.ts"

// A patch is markup and CSS. These are lists of what is allowed, since frameworks find script in all sorts of attributes.

/** The patch is more than that. Its message completes "It …". */
export class Refusal extends Error {}

const words = (list: string): Set<string> => new Set(list.split(/\s+/))

const TAGS = words(`a abbr address article aside b bdi bdo blockquote br button caption cite code col colgroup data
  datalist dd del details dfn dialog div dl dt em fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup
  hr i img input ins kbd label legend li main mark menu meter nav ol optgroup option output p picture pre progress q rp
  rt ruby s samp search section select small source span strong sub summary sup table tbody td textarea tfoot th thead
  time title tr u ul var wbr svg g path circle ellipse line polygon polyline rect text tspan desc defs symbol use`)

/** An element with one of these names would load what its old attributes point at. */
const LOADING = words("img input source use")

/** Whatever is set on these, or put in them, may run or load. */
const ACTIVE = words("script style link base template noscript")

const ATTRIBUTES = words(`abbr accesskey alt autocomplete checked class cols colspan content controls datetime dir
  disabled for headers height hidden hreflang id inert inputmode label lang loading max maxlength min minlength multiple
  muted name open pattern placeholder readonly rel required role rows rowspan scope selected size slot span start step
  style tabindex target title translate type value width xml:lang xmlns viewbox focusable d fill fill-rule clip-rule
  stroke stroke-width stroke-linecap stroke-linejoin points transform x y x1 x2 y1 y2 cx cy r rx ry`)

/** Taking one away would loosen what confines a frame or a form. */
const GUARDS = words("sandbox csp credentialless integrity srcdoc action method")

const quote = (text: string): string => `"${text.slice(0, 60)}"`

/** CSS may spell any letter as an escape: https://www.w3.org/TR/css-syntax-3/#consume-escaped-code-point */
const unescaped = (css: string): string =>
  css.replace(/\\(?:([\da-f]{1,6})(?:\r\n|\s)?|(.))/gis, (_, hex?: string, plain?: string) =>
    hex ? String.fromCodePoint(Math.min(parseInt(hex, 16), 0x10ffff)) : (plain ?? ""),
  )

const FETCHING = /@import|(?:url|src|image|image-set)\((?!\s*["']?#)/i
const SCRIPTING = /expression\(|javascript:|<\/|<!--/i

export function vetCss(css: string): void {
  const plain = unescaped(css)
  if (SCRIPTING.test(plain)) throw new Refusal("has script or markup in its CSS")
  if (FETCHING.test(plain)) throw new Refusal("loads a resource through CSS")
}

/** Judges a patch by what its element holds already: an address or a custom element of the page's own may stay. */
export class Vetter {
  readonly #base: string
  readonly #origin: string
  readonly #tags = new Set<string>()
  readonly #attributes = new Set<string>()

  constructor(element: Element, document: Document) {
    const name = read(element, "localName")
    if (ACTIVE.has(name)) throw new Refusal(`changes a <${name}>`)
    this.#base = document.baseURI
    this.#origin = document.location.origin
    for (const each of [element, ...Element.prototype.querySelectorAll.call(element, "*")]) {
      const tag = read(each, "localName")
      if (tag.includes("-")) this.#tags.add(tag)
      for (const { name: key, value } of read(each, "attributes"))
        this.#attributes.add(JSON.stringify([LOADING.has(tag), key.toLowerCase(), value]))
    }
  }

  tag(name: string): void {
    if (!TAGS.has(name) && !this.#tags.has(name)) throw new Refusal(`adds a ${quote(`<${name}>`)}`)
  }

  newName(name: string): void {
    this.tag(name)
    if (LOADING.has(name)) throw new Refusal(`turns the element into a <${name}>, which may load a resource`)
  }

  attribute(tag: string, given: string, value: string): void {
    const name = given.toLowerCase()
    const url = URL.parse(value, this.#base)
    if (/^(on|srcdoc$)/.test(name)) throw new Refusal(`carries script in ${quote(name)}`)
    if (url?.protocol === "javascript:") throw new Refusal("has a javascript: address")
    if (this.#attributes.has(JSON.stringify([LOADING.has(tag), name, value]))) return
    if (name === "href" && (tag === "a" ? url?.origin === this.#origin : tag === "use" && value.startsWith("#"))) return
    if (/^(.*href|src|srcset|poster|data|(form)?action|ping)$/.test(name))
      throw new Refusal(`has an address that the element did not have, in ${quote(name)}`)
    if (!ATTRIBUTES.has(name) && !/^aria-[a-z]+$/.test(name)) throw new Refusal(`sets the attribute ${quote(name)}`)
    if (name === "content" && /^\s*[\d.]+\s*[;,\s]\s*\S/.test(value)) throw new Refusal("sends the page elsewhere")
    if (["style", "fill", "stroke"].includes(name)) vetCss(value)
  }

  removal(name: string): void {
    if (GUARDS.has(name.toLowerCase())) throw new Refusal(`removes the attribute ${quote(name)}`)
  }

  markup(fragment: DocumentFragment): void {
    for (const element of fragment.querySelectorAll("*")) {
      const tag = read(element, "localName")
      this.tag(tag)
      for (const { name, value } of read(element, "attributes")) this.attribute(tag, name, value)
    }
  }
}
