import { expect, test } from "vitest"
import { page, redirect } from "../sites.ts"
import { said, statesOf } from "./states.ts"

test("keys are pressed where the focus is or on an element, and the mouse stays where it hovers", async () => {
  const body = `<button id="a" onclick="say(id)">A</button><button id="b" onclick="say(id)">B</button>
    <style>#tip { display: none } h1:hover ~ #tip { display: block }</style><button id="tip"></button>`
  const { tabbed, named, unknown, hovered, results } = await statesOf(body, {
    tabbed: [{ press: ["Tab", "Tab"] }, { press: "Enter" }],
    named: { press: { key: "Space", selector: "#a" } },
    unknown: { press: "Esc" },
    hovered: { hover: "h1" },
  })
  expect([tabbed, named].map(said)).toEqual(["b", "a"])
  expect(unknown.reason).toContain('there is no key "Esc"')
  expect(results.defects.flatMap(({ occurrences }) => occurrences.map(({ view }) => view))).toEqual([hovered.id])
})

test("an option is chosen by its text or value, in a native list or an ARIA one", async () => {
  const body = `<label>Size <select onchange="say(value)"><option>Small<option value="42">Large</select></label>
    <button role="combobox" aria-label="Colour" onclick="colours.hidden = false">None</button>
    <ul id="colours" role="listbox" hidden><li role="option" onclick="say(innerText)">Large red</ul>`
  const { text, value, custom, missing } = await statesOf(body, {
    text: { select: { label: "Size", option: "Large" } },
    value: { select: { label: "Size", option: 42 } },
    custom: { select: { label: "Colour", option: "Large" } },
    missing: { select: { label: "Size", option: "Huge" } },
  })
  expect([text, value, custom].map(said)).toEqual(["42", "42", "Large red"])
  expect(missing.reason).toContain('has no option "Huge". It has "Small", "Large"')
})

test("`wait` ends when what it names holds, and else says what does not", async () => {
  // Too far ahead to be taken for a part of loading.
  const change = "spinner.remove(); list.hidden = false; history.pushState(0, '', '/done')"
  const body = `<p id="spinner">Wait</p><ul id="list" role="listbox" hidden><li>Two <b>boots</b></ul>
    <button onclick="setTimeout(() => { ${change} }, 5200)">Go</button>`
  const all = { role: "listbox", gone: "#spinner", text: "two boots", url: "/done" }
  const { met } = await statesOf(body, { met: [{ click: "button" }, { wait: all }] }, { settings: {} })
  expect([met.status, met.finalUrl]).toEqual(["audited", expect.stringMatching(/\/done$/)])

  const { shown, gone, text, url, pause } = await statesOf(body, {
    shown: { wait: "#list" },
    gone: { wait: { gone: "#spinner" } },
    text: { wait: { text: "boots" } },
    url: { wait: { url: "/done" } },
    pause: { wait: "50ms" },
  })
  expect(shown.reason).toContain('"#list" is in the page, but hidden')
  expect(gone.reason).toContain('"#spinner" is still shown')
  expect(text.reason).toContain('does not show the text "boots"')
  expect(url.reason).toContain("which does not match /done")
  expect(pause.status).toBe("audited")
})

test("`goto` loads a page of the site, and nothing else", async () => {
  const routes = { "/next": page("<script>document.title = 'next'</script>"), "/out": redirect("http://localhost:1/") }
  const lists = {
    next: { goto: "/next" },
    dead: { goto: "/gone" },
    outside: { goto: "/out" },
    script: { goto: "javascript:void 0" },
  }
  const { next, dead, outside, script } = await statesOf("", lists, { routes })
  expect(said(next)).toBe("next")
  expect(dead.reason).toContain("404")
  expect(outside.reason).toContain("it leads to http://localhost:1, which is outside the site")
  expect(script.reason).toContain("an http or https address")
})

test("storage is in place before the page starts, reloads it later on, and reaches no other state", async () => {
  const body = "<script>say([localStorage.a, sessionStorage.b, document.cookie].join('|'))</script>"
  const storage = { local: { a: { n: 1 } }, session: { b: "two" }, cookies: { c: 3 } }
  const { early, late, removed, clean, site } = await statesOf(body, {
    early: { storage },
    late: [{ hover: "h1" }, { storage }],
    removed: [{ storage }, { storage: { local: { a: null }, cookies: { c: null } } }],
    clean: { hover: "h1" },
  })
  expect([early, late, removed, clean].map(said)).toEqual(['{"n":1}|two|c=3', '{"n":1}|two|c=3', "|two|", "||"])
  // Once as loaded, once for each state, and one reload.
  expect(site.loads("/")).toHaveLength(6)
  expect(early.actions[0].storage.cookies).toEqual({ c: "(not shown)" })
})
