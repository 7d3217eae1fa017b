class Markup {
  constructor(source) {
    this.source = source
  }
}

function sourceOf(value) {
  if (value instanceof Markup) return value.source
  if (Array.isArray(value)) return value.map(sourceOf).join("")
  return String(value).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`)
}

/** A template whose values stay text, unless they are templates themselves. */
export const html = (strings, ...values) => new Markup(String.raw({ raw: strings }, ...values.map(sourceOf)))

export function render(parent, markup) {
  parent.innerHTML = sourceOf(markup)
}
