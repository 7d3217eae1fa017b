import { expect, test } from "vitest"
import { scanRecipe } from "../../../engine/cli/scan-recipe.ts"
import { NAMELESS, page, serve } from "../../sites.ts"
import { summarize, workspace } from "../../workspace.ts"

const BODY = `<button id="a" onclick="b.hidden = false">A</button><button id="b" hidden onclick="sum.hidden = false">B</button>
  <p id="sum" hidden><input name="x]=y" aria-label="Sum" oninput="out.hidden = value !== '1+1=2'"></p>
  <p id="out" hidden>${NAMELESS}</p>
  <script>document.title = [localStorage.a, sessionStorage.b, navigator.userAgent, navigator.maxTouchPoints].join()</script>`

test("scan's flags choose the storage, the device and a state", async () => {
  const { origin } = await serve({ "/": page(BODY) })
  const flags = `--local-storage a=1=1 --session-storage b=2 --device iphone --user-agent Probe --open #a --open #b
    --open-target #sum --type [name="x]=y"]=1+1=2 --json`
  const { code, stdout } = await workspace().curbcut(["scan", origin, ...flags.split(/\s+/)])
  const { results, occurrences } = summarize(JSON.parse(stdout))
  expect(results.views.map(({ device, state, title }) => [device, state, title])).toEqual([
    ["iphone", "loaded", "1=1,2,Probe,1"],
    ["iphone", "typed", "1=1,2,Probe,1"],
  ])
  expect([code, occurrences().length]).toEqual([2, 1])
})

test("a login and exploring become steps, in the order of their kinds", () => {
  const choices = { session: "login.json", chromeProfile: "Default", crawl: true, userAgent: "Probe", explore: true }
  expect(scanRecipe({ site: "http://localhost" }, choices).steps).toEqual([
    { auth: { session: "login.json" } },
    { auth: { chromeProfile: "Default" } },
    "crawl",
    { device: [{ preset: "desktop", userAgent: "Probe" }] },
    "explore",
    "axe",
  ])
})

test.each([
  ["--type [name=q]", "SELECTOR=TEXT"],
  ["--local-storage theme", "KEY=VALUE"],
  ["--open-target #menu", "--open-target needs --open"],
  ["--device desktop,ipone", 'The nearest is "iphone"'],
])("scan refuses %s", async (flags, message) => {
  const { code, stderr } = await workspace({ "a.html": page() }).curbcut(["scan", "a.html", ...flags.split(" ")])
  expect([code, stderr.replace(/\s+/g, " ")]).toEqual([1, expect.stringContaining(message)])
})
