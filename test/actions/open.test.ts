import { expect, test } from "vitest"
import { said, statesOf } from "./states.ts"

const BODY = `<p id="clock">0</p><script>setInterval(() => (clock.textContent = Date.now() % 9), 3000)</script>
  <button id="show" onclick="panel.hidden = false; say('shown')">Show</button><p id="panel" hidden>Panel</p>
  <button id="slide" onclick="drawer.style.left = 0">Slide</button>
  <p id="drawer" style="position:fixed;left:-300px;width:200px">Drawer</p>
  <input id="search" aria-label="Search">
  <details open ontoggle="say(open)"><summary>More</summary>Text</details>
  <div style="height:3000px"></div><button id="dead">Dead</button>`

test("a panel, a drawer and a field all open, and what is open stays so", async () => {
  const { fallback, drawer, field, already } = await statesOf(BODY, {
    fallback: { open: ["#absent", "#panel", "#show", "#dead"] },
    drawer: { open: { role: "button", name: "Slide" } },
    field: { open: "#search" },
    already: { open: "summary" },
  })
  expect([fallback, drawer, field, already].map(({ status }) => status)).toEqual(Array(4).fill("audited"))
  expect([fallback, already].map(said)).toEqual(["shown", "true"])
})

test("an `open` that opens nothing, or not its target, fails", async () => {
  const { dead, other, right, none } = await statesOf(BODY, {
    dead: { open: "#dead" },
    other: { open: { selector: "#slide", target: "#panel" } },
    right: { open: { selector: "#show", target: "#panel" } },
    none: { open: ["#a", "#b"] },
  })
  expect(dead.reason).toContain('"#dead" was clicked, but nothing opened')
  expect(other.reason).toContain('"#slide" was clicked, and "#panel" is in the page, but hidden')
  expect(right.status).toBe("audited")
  expect(none.reason).toMatch(/"#a" is not in the page.*"#b" is not in the page/)
})
