import { expect, test } from "vitest"
import { judgeChanges } from "./changes.ts"

const button = (name, more = "") => `<button class="${name} ${more}" style="width:44px;height:44px"></button>`
const box = (name, inside) => `<div class="${name}">${inside}</div>`
const panel = (inside) => box("panel", inside)
const times = (count, html) => html.repeat(count)
const list = (...rows) => `<ul class="orders">${rows.map((row) => `<li>Tea ${row}</li>`).join("")}</ul>`
const table = (...rows) => `<table>${rows.map(([kind, cells]) => `<tr class="${kind}">${cells}</tr>`).join("")}</table>`
const pale = (name, text = "Small print") => `<p class="${name}" style="color:#aaa">${text}</p>`
const picture = (file) => `<img src="/${file}.png" width="40" height="40">`
const frame = (inside) => `<iframe title="Inner" srcdoc='${inside}'></iframe>`
const shadow = (inside) => `<x-card><template shadowrootmode="open">${inside}</template></x-card>`
const avatar = (name) => `<a class="${name}" href="/"><img alt="" src="/me.png" width="40" height="40"></a>`
const card = (name) => `<a class="${name}" href="/" style="display:block"><div style="height:40px"></div></a>`
const remover = (id) => `<button id="${id}" style="width:44px;height:44px"></button>`
const tile = (name) => `<div class="${name} tile" style="color:#aaa">Tea</div>`

const HARMLESS = {
  "rows whose ids come from their data": [
    (n) => box(n, list(remover("remove-tea"), remover("remove-jam"))),
    (n) => box(n, list(remover("remove-oats"), remover("remove-tea"), remover("remove-figs"))),
  ],
  "more cards that hold their text themselves": [(n) => times(2, tile(n)), (n) => times(3, tile(n))],
  "pale text is wrapped": [pale, (n) => pale(n, "<span>Small print</span>")],
  "pale text loses its wrapper": [(n) => pale(n, "<em>Small print</em>"), pale],
  "pale text with no class is wrapped": [(n) => box(n, pale("")), (n) => box(n, pale("", "<span>Small print</span>"))],
  "one row becomes three": [(n) => list(button(n)), (n) => list(button(n), button(n), button(n))],
  "rows with two copies each": [
    (n) => list(times(2, button(n))),
    (n) => list(times(2, button(n)), times(2, button(n))),
  ],
  "a row of another status": [
    (n) => table(["paid", `<td>${button(n)}</td>`]),
    (n) => table(["overdue", `<td>${button(n)}</td>`], ["paid", `<td>${button(n)}</td>`]),
  ],
  "the last row of a status goes": [
    (n) => table(["overdue", `<td>${button(n)}</td>`], ["paid", `<td>${button(n)}</td>`]),
    (n) => table(["paid", `<td>${button(n)}</td>`]),
  ],
  "more cards, one featured": [
    (n) => box("card", button(n)),
    (n) => times(2, box("card", button(n))) + box("card featured", button(n)),
  ],
  "more cards with utility classes alone": [(n) => box("p-4", button(n)), (n) => times(3, box("p-4", button(n)))],
  "more cards that are links": [card, (n) => times(3, card(n))],
  "more rows in nested lists": [(n) => list(list(button(n))), (n) => list(list(button(n), button(n)), list(button(n)))],
  "a bare wrapper": [(n) => panel(button(n)), (n) => panel(`<span>${button(n)}</span>`)],
  "two wrappers with classes": [(n) => panel(button(n)), (n) => panel(box("outer", box("inner", button(n))))],
  "a wrapper goes": [(n) => panel(box("inner", button(n))), (n) => panel(button(n))],
  "one of two cards is wrapped": [
    (n) => times(2, panel(button(n))),
    (n) => panel(button(n)) + `<section>${panel(button(n))}</section>`,
  ],
  "another parent": [(n) => panel(button(n)), (n) => panel("") + box("toolbar", button(n))],
  "one of two copies moves": [(n) => panel(times(2, button(n))), (n) => panel(button(n)) + box("toolbar", button(n))],
  "a further class": [(n) => panel(button(n)), (n) => panel(button(n, "large"))],
  "a first class on an element with an id": [
    (n) => box(n, '<button id="save" style="width:44px;height:44px"></button>'),
    (n) => box(n, '<button id="save" class="primary" style="width:44px;height:44px"></button>'),
  ],
  "another modifier": [(n) => panel(button(n, `${n}--solid`)), (n) => panel(button(n, `${n}--ghost`))],
  "a further class on the parent": [(n) => panel(button(n)), (n) => box("panel wide", button(n))],
  "edited text": [pale, (n) => pale(n, "Other words")],
  "a nameless picture moves": [(n) => box(n, picture("logo")), (n) => box(`${n}-foot`, picture("logo"))],
  "siblings swap": [(n) => panel(button(n) + pale(n)), (n) => panel(pale(n) + button(n))],
  "more rows in a frame": [(n) => frame(list(button(n))), (n) => frame(list(button(n), button(n)))],
  "more rows that each hold a frame": [(n) => list(frame(button(n))), (n) => list(frame(button(n)), frame(button(n)))],
  "more rows in a shadow root": [(n) => shadow(list(button(n))), (n) => shadow(list(button(n), button(n)))],
  "more rows that each hold a shadow root": [
    (n) => list(shadow(button(n))),
    (n) => list(shadow(button(n)), shadow(button(n))),
  ],
}

/** Each with the occurrences that must be new, and the defects that must be fixed. */
const HARMFUL = {
  "another button in rows whose ids come from their data": [
    (n) => box(n, list(remover("remove-tea"), remover("remove-jam"))),
    (n) => box(n, list(remover("remove-tea") + remover("share-tea"), remover("remove-jam"))),
    1,
    0,
  ],
  "a known colour in a further child": [pale, (n) => pale(n, "Small print <b>and more</b>"), 1, 0],
  "two bare copies side by side": [(n) => panel(button(n)), (n) => panel(times(2, button(n))), 1, 0],
  "a further copy in a span": [
    (n) => panel(`<span>${button(n)}</span>`),
    (n) => panel(times(2, `<span>${button(n)}</span>`)),
    1,
    0,
  ],
  "a second copy in each row": [
    (n) => list(button(n), button(n)),
    (n) => list(times(2, button(n)), times(2, button(n))),
    2,
    0,
  ],
  "half as many rows with two copies each": [
    (n) => list(button(n), button(n), button(n), button(n)),
    (n) => list(times(2, button(n)), times(2, button(n))),
    2,
    0,
  ],
  "a further column": [
    (n) => table(["paid", `<td>${button(n)}</td>`]),
    (n) => table(["paid", times(2, `<td>${button(n)}</td>`)]),
    1,
    0,
  ],
  "a copy beside the list": [(n) => list(button(n), button(n)), (n) => button(n) + list(button(n), button(n)), 1, 0],
  "a copy in another parent": [(n) => panel(button(n)), (n) => panel(button(n)) + box("toolbar", button(n)), 1, 0],
  "a copy in a section with other utility classes": [
    (n) => box("p-4", button(n)),
    (n) => box("p-4", button(n)) + box("mt-2 flex", button(n)),
    1,
    0,
  ],
  "a copy in a bare sibling of another build": [
    (n) => box("", button(n)),
    (n) => box("", button(n)) + box("", `<p>${button(n)}</p>`),
    1,
    0,
  ],
  "two picture links side by side": [avatar, (n) => times(2, avatar(n)), 1, 0],
  "a second copy in each row, of two kinds": [
    (n) => box("post", button(n)) + box("post reply", button(n)),
    (n) => box("post", times(2, button(n))) + box("post reply", times(2, button(n))),
    2,
    0,
  ],
  "a copy in a frame": [button, (n) => button(n) + frame(button(n)), 1, 0],
  "a copy in a shadow root": [(n) => shadow(button(n)), (n) => shadow(times(2, button(n))), 1, 0],
  "a known colour in another component": [pale, (n) => pale(n) + pale(`${n}-price`), 1, 0],
  "a known colour in another part of a row": [
    (n) => list(pale(n), pale(n)),
    (n) => list(pale(n), pale(n) + pale(`${n}-tag`)),
    1,
    0,
  ],
  "one mended and one added": [(n) => panel(button(n)), (n) => panel(button(`${n}-go`)), 1, 1],
  "one mended and one added, with a framework's class": [
    (n) => panel(button("btn", n)),
    (n) => box("search", button("btn", `${n}-go`)),
    1,
    1,
  ],
  "one mended and one added, in one parent and one framework": [
    (n) => panel(button("btn", n)),
    (n) => panel(button("btn", `${n}-go`)),
    1,
    1,
  ],
  "one picture mended and another added": [
    (n) => box(n, picture("logo")),
    (n) => box(`${n}-hero`, picture("hills")),
    1,
    1,
  ],
}

test("harmless edits are neither new nor fixed", async () => {
  const outcomes = await judgeChanges(Object.values(HARMLESS))
  for (const [index, name] of Object.keys(HARMLESS).entries()) {
    expect.soft(outcomes[index], name).toMatchObject({ added: 0, fixed: 0 })
    expect.soft(outcomes[index].found, name).toBeGreaterThan(0)
  }
})

test("each harmful edit shows, on just the elements that were added", async () => {
  const outcomes = await judgeChanges(Object.values(HARMFUL))
  for (const [index, [name, [, , added, fixed]]] of Object.entries(HARMFUL).entries())
    expect.soft(outcomes[index], name).toMatchObject({ added, fixed })
})
