// Pages on which a shortcut would part from stock axe, and that chance would not come up with.

const page = (body: string): string =>
  `<!doctype html><html lang="en"><meta charset="utf-8"><title>Written</title><main><h1>Written</h1>${body}</main>`

const host = (shadow: string, light = ""): string =>
  `<div><template shadowrootmode="open">${shadow}</template>${light}</div>`

/** axe takes a text for an icon's ligature if its first character draws nothing, as a blank of Braille does. */
const ICON = "\u2800Boots"
const inOneFont = (...texts: Array<string>): string =>
  texts
    .map((text, index) => `<p style="font-family:monospace;color:${index < 3 ? "#000" : "#ccc"}">${text}</p>`)
    .join("")

const LAYER = 'content:"";position:absolute;inset:0;background:#000'
/** Each way in which a paragraph's `::before` comes to lie over it. There are texts enough for the rules to be read. */
const VEILS = {
  media: `@media screen { @supports (color: red) { .a > :before, .b { ${LAYER} } } }`,
  nested: `.a { p::before { ${LAYER} } }`,
  "nested-declarations": `.a p::before { @media screen { ${LAYER} } }`,
  scoped: `@scope (.a) { > p::before { ${LAYER} } }`,
  imported: `@import url('data:text/css,.a p::before{${LAYER.replace("#", "%23")}}');`,
  variable: `.a p::before { ${LAYER}; --at: absolute; position: var(--at) }`,
  inherited: `.a p { position: absolute !important } .a p::before { ${LAYER}; position: inherit }`,
  string: `[data-part="::before"] p::before { ${LAYER} }`,
  "escaped-quote": `.a p:not(.b\\"c)::before, [data-part="other"]::before { ${LAYER} }`,
  namespace: `@namespace html url(http://www.w3.org/1999/xhtml); .a :is(html|p)::before { ${LAYER} }`,
}
const veiled = ([name, rules]: [string, string]): [string, string] => [
  `/veil-${name}`,
  page(
    `<style>${rules}</style>${"<p>Clear</p>".repeat(5)}<div class="a" data-part="::before"><p style="position:relative">Veiled</p></div>`,
  ),
]

export const WRITTEN_PAGES: Readonly<Record<string, string>> = {
  "/painted-slot": page(host('<slot style="display:block;background:#111"></slot>', "<p>Dark on dark</p>")),
  "/slot-fallback": page(host('<slot><p style="color:#ccc">Pale</p></slot>')),
  "/slotted-text": page(
    host('<p><slot></slot><b style="display:inline-block;width:80%;background:#fd0">Middle</b></p>', "Slotted"),
  ),
  "/outside-body": page(
    '<script>document.documentElement.appendChild(document.createElement("p")).append("Beside the body")</script>',
  ),
  "/skipped-text": page(
    host('<div style="content-visibility:hidden">Host <slot></slot></div>', '<p><a href="/">Link</a></p>'),
  ),
  ...Object.fromEntries(Object.entries(VEILS).map(veiled)),
  "/empty-first-line": page(
    "<pre><code>\nThe first line is a long one\nx\nx\nx\nThe last line is a long one</code></pre>",
  ),
  "/words-then-icon": page(inOneFont("One", "Two", "Three", ICON)),
  "/icons-then-word": page(inOneFont(ICON, ICON, ICON, "Pale")),
}
