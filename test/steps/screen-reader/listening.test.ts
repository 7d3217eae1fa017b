import { expect, test } from "vitest"
import { page, serve } from "../../sites.ts"
import { audit, workspace } from "../../workspace.ts"

const clicked = (name = "clicked") => ({ state: { name, pages: ["/"], do: [{ click: "#go" }] } })
const withButton = (body, script) =>
  page(`${body}<button id="go">Go</button><script>go.onclick = () => {${script}}</script>`)

/** What is heard after a click on the button, but for the focus coming to it. */
async function heardAfter(body, script, routes = {}) {
  const { results } = await audit(await serve({ "/": withButton(body, script), ...routes }), [
    clicked(),
    "screen-reader",
  ])
  const { status, heard } = results.views.find(({ state }) => state === "clicked")
  expect([status, heard[0]]).toEqual(["audited", "focus: button, Go"])
  return heard.slice(1)
}

test("live regions say what has changed, or all of it where they are atomic", async () => {
  const body = `<p role="status" aria-label="Basket"><b id="count">0</b> items</p><div role="alert">From the start</div>
    <ul aria-live="polite" aria-relevant="all" id="log"><li>Old</li><li>Kept</li></ul>
    <div aria-live="assertive"><p id="shown" hidden>Revealed</p></div>`
  const script = `count.textContent = 2; log.firstChild.remove(); log.insertAdjacentHTML("beforeend", "<li>New</li>")
    shown.hidden = false`
  expect(await heardAfter(body, script)).toEqual([
    "polite: 2 items",
    "polite: New",
    "polite: removal: Old",
    "assertive: Revealed",
  ])
})

test("an inserted alert is heard though it goes again, and hidden, muted or newly made regions are not", async () => {
  const body = `<p role="status" hidden id="a"></p><div aria-hidden="true"><p role="alert" id="b"></p></div>
    <p role="status" aria-live="off" id="c"></p><p role="status" aria-busy="true" id="d"></p>`
  const script = `for (const region of [a, b, c, d]) region.textContent = "Silent"
    go.insertAdjacentHTML("afterend", '<p role="status">Made</p><p role="alert" id="toast">Saved</p>')
    setTimeout(() => toast.remove(), 50)`
  expect(await heardAfter(body, script)).toEqual(["assertive: Saved"])
})

test("regions in frames and in closed shadow roots are heard", async () => {
  const body = `<div id="host"></div><iframe title="Frame" src="/inner"></iframe>
    <script>const root = host.attachShadow({ mode: "closed" }); root.innerHTML = "<output></output>"</script>`
  const script = 'root.firstChild.value = "Shadow"; frames[0].document.querySelector("output").value = "Frame"'
  const heard = await heardAfter(body, script, { "/inner": "<output></output>" })
  expect(heard.sort()).toEqual(["polite: Frame", "polite: Shadow"])
})

test("the focus is heard with the dialog that it enters", async () => {
  const body = '<dialog id="ask" aria-label="Ask"><button>Close</button></dialog>'
  expect(await heardAfter(body, "ask.showModal()")).toEqual(["focus: dialog, Ask", "focus: button, Close"])
})

test("a page's last words are heard, and so is an alert on the page that follows", async () => {
  const script = 'said.textContent = "Saving"; location = "/next"'
  const heard = await heardAfter('<p role="status" id="said"></p>', script, {
    "/next": page('<p role="alert">Refused</p>'),
  })
  expect(heard).toEqual(["polite: Saving", "assertive: Refused"])
})

const BASKET = withButton(
  '<p role="status" id="said"></p>',
  "said.textContent = `${(go.value++, go.value)} item added`",
)

test("each stage of a flow hears its own actions, and expectations that hold pass the gate", async () => {
  const stages = ["one", "two"].map((name) => ({ name, do: [{ click: "#go" }] }))
  const expectations = [
    { flow: "buy", stage: "two", heard: "2 item added", notHeard: "1 item added" },
    { read: ["button, Go"], notRead: "added" },
  ]
  const steps = [
    { "screen-reader": { expect: expectations } },
    { flow: { name: "buy", url: "/", stages, success: { text: "2 item added" } } },
  ]
  const { code, results } = await audit(await serve({ "/": BASKET }), steps)
  expect(results.views.find(({ state }) => state === "buy: two").heard).toEqual(["polite: 2 item added"])
  expect(results.gate.verdicts).toContainEqual(expect.objectContaining({ step: "screen-reader", passed: true }))
  expect(code).toBe(0)
})

test("a typed password is neither heard nor read once the page shows it", async () => {
  const body = withButton('<input type="password" aria-label="Key" id="key">', 'key.type = "text"; key.focus()')
  const typed = {
    name: "shown",
    pages: ["/"],
    do: [{ type: { label: "Key", text: "correct-horse" } }, { click: "#go" }],
  }
  const { results } = await audit(await serve({ "/": body }), [{ state: typed }, "screen-reader"])
  expect(results.views.at(-1).heard[0]).toBe("focus: textbox, Key, password")
  expect(JSON.stringify(results)).not.toContain("correct-horse")
})

test("an expectation that is not met fails the gate, and says what was heard", async () => {
  const steps = [clicked(), { "screen-reader": { expect: [{ state: "clicked", heard: "Done", notHeard: "added" }] } }]
  const { code, results } = await audit(await serve({ "/": BASKET }), steps)
  expect(code).toBe(2)
  expect(results.gate.verdicts.at(-1).reason).toBe(
    'In / (desktop, clicked), "Done" was not heard (last heard: "focus: button, Go", "polite: 1 item added"). ' +
      'In / (desktop, clicked), "polite: 1 item added" was heard.',
  )
})

test("an expectation that matches no view leaves the run incomplete", async () => {
  const steps = [{ "screen-reader": { expect: [{ state: "misspelt", notHeard: "Error" }] } }]
  const { code, results } = await audit(await serve({ "/": BASKET }), steps)
  expect([code, results.gaps[0].message]).toEqual([3, expect.stringContaining('"misspelt", matches no view')])
})

test.each([
  ["{ expect: [{ state: a }] }", "expects nothing"],
  ["{ expect: [{ notHeard: a }] }", "listens where no action is performed"],
  ["{ expect: [{ flow: a, heard: a }] }", 'needs both "flow" and "stage"'],
  ["{ snapshots: { masks: ['('] } }", "Invalid regular expression"],
  ["{ snapshots: { masks: ['a*'] } }", "matches the empty text"],
])("the options %s are refused", async (options, message) => {
  const recipe = `version: 1\nname: test\nsite: http://127.0.0.1\nsteps:\n  - screen-reader: ${options}\n`
  const { code, stderr } = await workspace({ "curbcut.yaml": recipe }).curbcut(["validate"])
  expect([code, stderr.replace(/\s+/g, " ")]).toEqual([1, expect.stringContaining(message)])
})
