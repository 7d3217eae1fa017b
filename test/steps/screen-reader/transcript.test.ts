import { expect, test } from "vitest"
import { NAMELESS, page, serve } from "../../sites.ts"
import { audit, workspace } from "../../workspace.ts"

/** The phrases of `body`, without those of the page around it. */
async function phrasesOf(body, routes = {}) {
  const { view } = await audit(await serve({ "/": page(body), ...routes }), ["screen-reader"])
  expect(view().status).toBe("audited")
  return view().transcript.slice(3, -2)
}

test("frames of any origin and closed shadow roots are read in place, under a strict policy", async () => {
  const other = await serve({ "/": "<p>Third</p>" })
  const body = `<div><template shadowrootmode="closed">First<slot></slot></template>Second</div>
    <iframe title="Other" src="${other.origin}"></iframe><iframe aria-hidden="true" srcdoc="Hidden"></iframe>
    <iframe sandbox srcdoc="Fourth"></iframe>`
  const headers = { "content-security-policy": "script-src 'none'; require-trusted-types-for 'script'" }
  expect(await phrasesOf("", { "/": { headers, body: page(body) } })).toEqual([
    "First",
    "Second",
    "frame, Other",
    "paragraph",
    "Third",
    "end of paragraph",
    "end of frame, Other",
    "frame",
    "Fourth",
    "end of frame",
  ])
})

test("an embedded page, the links of an image map, and what follows a form are read", async () => {
  const other = await serve({ "/": "Far" })
  const body = `<embed type="text/html" src="/inner"><object data="${other.origin}">Fallback</object>
    <img alt="Plan" usemap="#used"><map name="used"><area href="/" alt="Hall"></map>
    <map name="unused"><area href="/" alt="Cellar"></map><form><input type="hidden" name="nextSibling"></form>Last`
  const phrases = await phrasesOf(body, { "/inner": "Near" })
  expect(phrases.filter((phrase) => !/frame|form/.test(phrase))).toEqual([
    "Near",
    "Far",
    "image, Plan",
    "link, Hall",
    "Last",
  ])
})

test("a frame that does not load makes the view partial", async () => {
  const site = await serve({ "/": page('<iframe title="Down" src="/down"></iframe>'), "/down": { status: 500 } })
  const { view, code } = await audit(site, ["screen-reader"], { limits: { retries: 0 } })
  expect([code, view().status]).toEqual([3, "partial"])
  expect(view().reason).toContain("/down was not read")
})

test("state is read as it is now", async () => {
  const phrases =
    await phrasesOf(`<form><input name="childNodes" aria-label="Name" id="who"><input type="hidden" name="tagName">
    <input type="checkbox" aria-label="Off" id="off" checked><input type="checkbox" aria-label="Some" id="some"></form>
    <select aria-label="Land" id="land"><option value="1" selected>Wales</option><option value="2">Peru</option></select>
    <textarea aria-label="Note" id="note">Old</textarea><fieldset disabled><button>Go</button></fieldset>
    <details open><summary>More</summary>Unfolded</details><x-switch></x-switch>
    <script>
      who.value = "Ada"; off.checked = false; some.indeterminate = true; land.value = "2"; note.value = "New"
      customElements.define("x-switch", class extends HTMLElement {
        inner = Object.assign(this.attachInternals(), { role: "switch", ariaLabel: "Dark", ariaChecked: "true" })
      })
    </script>`)
  expect(phrases).toEqual(
    expect.arrayContaining([
      "textbox, Name, Ada",
      "checkbox, Off, not checked",
      "checkbox, Some, partially checked",
      expect.stringMatching(/^combobox, Land, Peru/),
      expect.stringMatching(/^option, Wales, not selected/),
      "New",
      "button, Go, disabled",
      "button, More, expanded",
      "switch, Dark, checked",
    ]),
  )
  expect(phrases).not.toContain("Old")
})

test("a password is never read: not in its field, not once it is shown, and not in another's name", async () => {
  const phrases = await phrasesOf(`<input type="password" role="textbox" id="key" aria-label="Key" value="hunter2">
    <input aria-label="Shown" autocomplete="current-password" value="hunter2">
    <textarea aria-label="Dots" style="-webkit-text-security:disc">hunter2</textarea>
    <button aria-labelledby="key" aria-describedby="key"></button>
    <a href="/"><input type="password" role="spinbutton" value="hunter2"></a>`)
  expect(phrases).toContain("textbox, Key, password")
  expect(phrases.join()).not.toContain("hunter2")
})

test("a password stays unread when another field shows it, or its own does in a closed shadow root", async () => {
  const body = `<input type="password" aria-label="Swapped" id="key"><input aria-label="Name" value="Ada">
    <div id="host"></div><button id="show">Show</button><script>
      const root = host.attachShadow({ mode: "closed" })
      root.innerHTML = '<input type="password" aria-label="Closed">'
      key.value = "hunter2"; root.firstChild.value = "hunter3"
      show.onclick = () => {
        key.replaceWith(Object.assign(key.cloneNode(), { type: "text" }))
        root.firstChild.type = "text"
      }
    </script>`
  const state = { name: "shown", pages: ["/"], do: [{ click: "#show" }] }
  const { results } = await audit(await serve({ "/": page(body) }), [{ state }, "screen-reader"])
  const { transcript } = results.views.find((view) => view.state === "shown")
  expect(transcript.filter((phrase) => phrase.startsWith("textbox"))).toEqual([
    "textbox, Swapped, password",
    "textbox, Name, Ada",
    "textbox, Closed, password",
  ])
})

test("a password that the server filled in is not in the markup of a finding, or of one around it", async () => {
  const field = '<input type="password" value="hunter2">'
  const site = await serve({ "/": page(`<ul>${field}</ul><iframe srcdoc='${field}'></iframe>`) })
  const run = await audit(site, ["axe", "screen-reader"])
  const markup = ["label", "list", "frame-title"].flatMap((rule) => run.occurrences(rule).map(({ html }) => html))
  expect(markup).toEqual(['<input type="password">…', '<input type="password">…', "<ul>…", "<iframe>…"])
})

test("an open aria-modal dialog is all that is read, and one that waits off screen hides nothing", async () => {
  const dialog = (style) => page(`<div role="dialog" aria-modal="true" aria-label="Ask" style="${style}">Inside</div>`)
  const site = await serve({ "/": dialog(""), "/waiting": dialog("position:fixed;left:100%") })
  const { view } = await audit(site, [{ pages: ["/", "/waiting"] }, "screen-reader"])
  expect(view().transcript).toEqual([
    "document",
    "dialog, Ask, modal",
    "Inside",
    "end of dialog, Ask, modal",
    "end of document",
  ])
  expect(view("/waiting").transcript).toContain("heading, Test, level 1")
})

test("a long list is read to its end, with each item's position", async () => {
  const phrases = await phrasesOf(`<ul>${"<li>Item</li>".repeat(20_000)}</ul>`)
  expect(phrases).toHaveLength(60_002)
  expect(phrases.at(-4)).toBe("listitem, level 1, position 20000, set size 20000")
})

test("the outline lists headings, landmarks, links and fields, each with its place in the transcript", async () => {
  const site = await serve({ "/": page('<form><input aria-label="Name"></form><a href="/"><b>Home</b></a>') })
  const { outline, transcript } = (await audit(site, ["screen-reader"])).view()
  expect(outline.map(({ kind, name, level, at }) => [kind, name, level, transcript[at]])).toEqual([
    ["landmark", "", undefined, "main"],
    ["heading", "Test", 1, "heading, Test, level 1"],
    ["field", "Name", undefined, "textbox, Name"],
    ["link", "Home", undefined, "link, Home"],
  ])
})

const PLUGIN = `const findings = (...selectors) => selectors.map((selector) => ({ rule: "own", impact: "minor", message: "", selector }))
const check = { kind: "check", version: 1, description: "For a test." }
const rename = ({ document }) => void (document.querySelector("#later").textContent = "Renamed")
export default { apiVersion: 1, steps: [
  { ...check, name: "reads", run: () => ({ findings: findings("#inner", "#words", "#unseen", "#empty", "#absent") }) },
  { ...check, name: "first", disturbs: true, run: async (_, { frame }) => (await frame.evaluate(rename), { findings: findings("#later") }) },
  { ...check, name: "second", disturbs: true, run: () => ({ findings: findings("#last") }) },
] }`

test("each occurrence of any check says what is heard there, whatever the order of the checks", async () => {
  const body = `<button><span id="inner">Buy</span></button><p>Some <span id="words">words</span></p><div id="empty"></div>
    <p aria-hidden="true" id="unseen">Unseen</p><button id="later">Later</button><button id="last">Last</button>
    <iframe title="Heard" src="/inner"></iframe><iframe aria-hidden="true" src="/inner"></iframe>`
  const site = await serve({ "/": page(body), "/inner": NAMELESS })
  const steps = ["first", "reads", "screen-reader", "axe", "second"]
  const run = await workspace({ "own.mjs": PLUGIN }).audit(site, steps, { plugins: ["./own.mjs"] })
  const heard = run.occurrences("own").map((each) => [each.selector, [each.announcement, each.announcedWithin]])
  expect(Object.fromEntries(heard)).toEqual({
    "#inner": ["button, Buy", true],
    "#words": ["words", undefined],
    "#unseen": [null, undefined],
    "#empty": [null, undefined],
    "#absent": [undefined, undefined],
    "#later": ["button, Renamed", undefined],
    "#last": ["button, Last", undefined],
  })
  expect(run.occurrences().map(({ announcement }) => announcement)).toEqual(["button"])
})
