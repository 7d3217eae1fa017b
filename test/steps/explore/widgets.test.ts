import { expect, test } from "vitest"
import { linksTo, page } from "../../sites.ts"
import { audit } from "../../workspace.ts"
import { button, dialog, explore, flaw, panel, STYLE } from "./pages.ts"

const WIDGETS = `
  <p><button aria-expanded="false" aria-controls="marked" onclick="marked.hidden = false">Marked</button></p>${panel("marked")}
  ${button("Plain", "plain.showModal()")}${dialog("plain")}
  <details><summary>More</summary>${flaw("details")}</details>
  <p><button popovertarget="popover">Popover</button></p><div id="popover" popover>${flaw("popover")}</div>
  <p><a href="#" id="hash">Link</a></p>${panel("link")}
  <p><span id="heard">Listener</span></p>${panel("listener")}
  <p><span class="pointer" style="cursor:pointer">Pointer</span></p>${panel("pointer")}
  <style>.drop > div { display: none; position: absolute; background: white } .drop:hover > div { display: block }</style>
  <div class="drop"><a href="/">Hover</a><div>${flaw("hover")}</div></div>
  <p><span id="entered">Enter</span></p>${panel("enter")}
  <input role="combobox" aria-label="City" aria-expanded="false" oninput="cities.hidden = false">${panel("cities")}
  <label>Town <input oninput="towns.hidden = false"></label>${panel("towns")}
  ${button("Photo", "history.pushState({}, '', '/photo'); photo.hidden = false")}
  <div id="photo" hidden style="position:fixed;top:0;right:0">${flaw("photo")}</div>
  <x-menu id="host"></x-menu>
  ${button("Drawer", "drawer.style.transform = 'none'")}
  <div id="drawer" style="position:fixed;top:0;right:0;transform:translateX(100%);background:white"></div>
  <script>
    hash.addEventListener("click", (event) => { event.preventDefault(); link.hidden = false })
    heard.addEventListener("click", () => (listener.hidden = false))
    entered.addEventListener("mouseenter", () => (enter.hidden = false))
    document.addEventListener("click", ({ target }) => target.matches(".pointer") && (pointer.hidden = false))
    drawer.innerHTML = '<a href="/">Home</a>'
    host.attachShadow({ mode: "open" }).innerHTML =
      '<button style="height:30px" onclick="this.nextSibling.hidden = false">Shadow</button>${panel("shadow")}'
  </script>`

test("widgets are opened with ARIA or without, and their actions can be pasted into a state", async () => {
  const run = await explore(WIDGETS)
  const expected = "cities details enter hover link listener marked photo plain pointer popover shadow towns".split(" ")
  expect(run.flaws).toEqual(expected)
  expect(run.outcomes["open Drawer"]).toBe("audited")
  expect(Object.values(run.outcomes)).toEqual(Array(14).fill("audited"))

  const states = run.states.map(({ state, actions }) => ({ state: { name: state, do: actions } }))
  const pasted = await audit(run.site, [...states, "axe"])
  const found = ({ occurrences }) =>
    occurrences()
      .map(({ html }) => html)
      .sort()
  expect(pasted.results.status, pasted.stdout).toBe("complete")
  expect(found(pasted)).toEqual(found(run))
}, 180_000)

const NESTED =
  button("Menu", "menu.hidden = false") +
  panel("menu", button("Share", "share.showModal()") + button("Close", "menu.hidden = true")) +
  dialog("share", `<details><summary>Advanced</summary>${flaw("deep")}</details>`)

test.each([
  [1, ["open Menu"]],
  [3, ["open Menu", "open Menu > Share", "open Menu > Share > Advanced"]],
])("at depth %i, what widgets hold is opened that far", async (depth, names) => {
  expect(Object.keys((await explore(NESTED, { depth })).outcomes)).toEqual(names)
})

test("the same widget on many pages and in many rows is opened once, on the shortest address", async () => {
  const shared = `<details><summary>Account</summary>${flaw("account")}</details>`
  const rows = (...names) =>
    `<table>${names.map((name) => `<tr><td>${name}</td><td>${button(`Edit ${name}`, "edit.showModal()")}</td></tr>`).join("")}</table>`
  const run = await explore({
    "/": page(shared + linksTo("/longer", "/b"), STYLE),
    "/longer": page(shared + rows("Ann", "Bob", "Cy", "Di", "Ed") + dialog("edit"), STYLE),
    "/b": page(shared + rows("Flo", "Gus", "Hal", "Ivy") + dialog("edit"), STYLE),
  })
  expect(run.states.map(({ url, state }) => [new URL(url).pathname, state])).toEqual([
    ["/", "open Account"],
    ["/b", "open Edit Flo"],
  ])
})

test("look-alikes are each opened, under names of their own", async () => {
  const tab = (n) => `<button role="tab" aria-selected="${n === 1}" onclick="tab${n}.hidden = false">Tab ${n}</button>`
  const run = await explore(
    `<div role="tablist">${[1, 2, 3].map(tab).join("")}</div>${panel("tab2")}${panel("tab3")}` +
      [1, 2].map((n) => button("Open", `d${n}.showModal()`) + dialog(`d${n}`)).join(""),
  )
  expect(run.flaws).toEqual(["d1", "d2", "tab2", "tab3"])
  expect(Object.keys(run.outcomes)).toEqual(["open Open", "open Open (2)", "open Tab 2", "open Tab 3"])
})

test("a click that opens nothing leaves no view", async () => {
  const run = await explore(
    button("Count", "this.textContent = 'Counted'") +
      button("Sort", "list.innerHTML = '<li>b</li><li>a</li>'") +
      button("Copy", "note.innerHTML = '<b>Copied</b>'") +
      button("Route", "history.pushState({}, '', '/next'); list.innerHTML = '<li>Another page</li>'") +
      '<ul id="list"><li>a</li><li>b</li></ul><p id="note" role="status"></p>',
  )
  expect([run.code, run.states]).toEqual([0, []])
})

test("a trigger that has gone, or is covered, is counted and fails nothing", async () => {
  let loads = 0
  const covered = `<div style="position:relative">${button("Covered", "")}<div style="position:absolute;inset:0"></div></div>`
  const run = await explore(
    { "/": () => page(covered + (loads++ < 2 ? button("Offer", "") : ""), STYLE) },
    { maxStates: 2 },
    { limits: { concurrency: 1 } },
  )
  expect([run.code, run.outcomes]).toEqual([0, { "open Covered": "gone", "open Offer": "gone" }])
})

test("what is over the budget is listed, and what is excluded is left alone", async () => {
  const details = (name) => `<details class="${name}"><summary>${name}</summary>Text</details>`
  const run = await explore(
    { "/": page(["a", "b", "chat"].map(details).join("") + linksTo("/x"), STYLE), "/x": page(details("x"), STYLE) },
    { maxStates: 1, exclude: [".chat"], pages: ["/"] },
  )
  expect([run.code, run.outcomes], run.stdout).toEqual([0, { "open a": "audited", "open b": "cap" }])
})

test("an exclusion that is no selector is named, and nothing is clicked", async () => {
  const run = await explore(NESTED, { exclude: ["##chat"] })
  expect([run.code, run.states]).toEqual([3, []])
  expect(run.view().reason).toContain('"##chat" in its `exclude` is not a CSS selector')
})
