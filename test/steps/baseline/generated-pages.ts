import * as fc from "fast-check"

// Pages made of widgets, each with one faulty element, and the edits that a site goes through.

const WORDS = ["cart", "search", "promo", "profile", "filter", "share", "price", "banner"]
const PARENTS = ["panel", "toolbar", "sidebar", "hero", "summary"]

const token = (alphabet, length) =>
  fc.string({ unit: fc.constantFrom(...alphabet), minLength: length, maxLength: length })
const base36 = (length) => token("abcdefghijklmnopqrstuvwxyz0123456789", length)
const mixed = (length) => token("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ", length)

/** The class and id that each tool gives an element, anew in each build. */
const TOOLS = {
  none: fc.constant({}),
  emotion: base36(7).map((hash) => ({ class: `css-${hash}` })),
  styledComponents: fc.tuple(mixed(6), mixed(6)).map(([a, b]) => ({ class: `sc-${a} ${b}` })),
  cssModules: mixed(5).map((hash) => ({ class: `Widget_root__${hash}` })),
  viteModules: fc.tuple(base36(5), fc.nat(99)).map(([hash, line]) => ({ class: `_root_${hash}_${line}` })),
  svelte: base36(6).map((hash) => ({ class: `svelte-${hash}` })),
  angular: fc.nat().map((number) => ({ class: `ng-tns-c${number}-1`, id: `mat-input-${number % 50}` })),
  react: base36(2).map((hash) => ({ id: `:r${hash}:` })),
  uuid: fc.uuid().map((id) => ({ id })),
}

const layout = fc.record({
  parent: fc.constantFrom(...PARENTS),
  wrapper: fc.constantFrom(undefined, "", "tooltip"),
  extraClass: fc.constantFrom("", "large", "mt-2 is-active"),
  attribute: fc.constantFrom("", 'data-track="x"', 'lang="en"'),
  text: fc.lorem({ maxCount: 4 }),
  rows: fc.integer({ min: 1, max: 4 }),
  order: fc.nat(),
})

/** What a widget is stays the same; all of its layout, and its generated names, are drawn twice. */
const widget = fc.constantFrom(...Object.values(TOOLS)).chain((tool) =>
  fc.record({
    fault: fc.constantFrom("button", "picture", "pale"),
    shape: fc.constantFrom("single", "list", "table", "cards"),
    copies: fc.integer({ min: 1, max: 2 }),
    looks: fc.tuple(layout, layout),
    names: fc.tuple(tool, tool),
  }),
)

export const widgets = fc.array(widget, { minLength: 2, maxLength: WORDS.length - 2 })

function elementOf({ fault, looks, names }, name, side) {
  const { extraClass, attribute, text } = looks[side]
  const id = names[side].id ? ` id="${names[side].id}"` : ""
  const head = `class="${name} ${extraClass} ${names[side].class ?? ""}"${id} ${attribute}`
  if (fault === "button") return `<button ${head} style="width:44px;height:44px"></button>`
  if (fault === "picture") return `<img ${head} src="/${name}.png" width="40" height="40">`
  return `<b ${head} style="color:#aaa">Note: ${text}</b>`
}

function htmlOf(widget, name, side) {
  const { parent, wrapper, rows } = widget.looks[side]
  const element = elementOf(widget, name, side)
  const wrapped = wrapper === undefined ? element : `<span class="${wrapper}">${element}</span>`
  // Like siblings with a class would be rows, so only the first copy is wrapped.
  const cell = wrapped + element.repeat(widget.copies - 1)
  const inside = {
    single: cell,
    list: `<ul>${`<li>${cell}</li>`.repeat(rows)}</ul>`,
    table: `<table>${`<tr><td>${cell}</td></tr>`.repeat(rows)}</table>`,
    cards: `<div class="card">${cell}</div>`.repeat(rows),
  }
  return `<div class="${parent}">${inside[widget.shape]}</div>`
}

/** Side 0 is the page before the edits, and side 1 after. */
export const bodyOf = (all, side) => (name) =>
  all
    .map((each, index) => ({
      order: each.looks[side].order,
      html: htmlOf(each, `${name}-${each.word ?? WORDS[index]}`, side),
    }))
    .sort((a, b) => a.order - b.order)
    .map(({ html }) => html)
    .join("")

export const HARMS = {
  "a further copy": ([first, ...rest]) => [{ ...first, copies: first.copies + 1 }, ...rest],
  "a further component": (all) => [...all, { ...all[0], word: WORDS.at(-1) }],
  "one mended and one added": ([first, ...rest]) => [{ ...first, word: WORDS.at(-1) }, ...rest],
}
