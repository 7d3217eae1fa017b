import { expect, test } from "vitest"
import { resolveDevice } from "../../schemas/device/resolve.ts"
import { NAMELESS, page, serve } from "../sites.ts"
import { audit, workspace } from "../workspace.ts"

const AXE = { axe: { rules: ["button-name"] } }

/** It reads the conditions in the page's first script, and keeps them in the title. */
const PROBE = `<meta name="viewport" content="width=device-width"><script>
  const is = (query) => matchMedia("(" + query + ")").matches
  document.title = JSON.stringify({
    width: innerWidth, scale: devicePixelRatio, touch: navigator.maxTouchPoints > 0, hover: is("hover: hover"),
    dark: is("prefers-color-scheme: dark"), still: is("prefers-reduced-motion"), forced: is("forced-colors: active"),
    locale: navigator.language + " " + (0.5).toLocaleString(), agent: navigator.userAgent.slice(0, 19),
  })
</script>`

test("every condition reaches the page, in a first tab, a reused one and a new one", async () => {
  const site = await serve(() => page("", PROBE))
  const conditions = { colorScheme: "dark", reducedMotion: "reduce", forcedColors: "active", locale: "de-DE" }
  const device = ["desktop", "iphone", { name: "own", preset: "android", userAgent: "Probe/1", ...conditions }]
  const state = { name: "hovered", pages: ["/b"], do: [{ hover: "h1" }] }
  const steps = [{ pages: ["/a", "/b", "/c"] }, { device }, { state }, AXE]
  const { results } = await audit(site, steps, { limits: { concurrency: 1 } })

  const seenOn = (name) => results.views.filter((view) => view.device === name).map(({ title }) => JSON.parse(title))
  const plain = { dark: false, still: false, forced: false, locale: "en-US 0.5" }
  const changed = { dark: true, still: true, forced: true, locale: "de-DE 0,5" }
  const expected = {
    desktop: { width: 1280, scale: 1, touch: false, hover: true, agent: expect.any(String), ...plain },
    iphone: { width: 393, scale: 3, touch: true, hover: false, agent: "Mozilla/5.0 (iPhone", ...plain },
    own: { width: 412, scale: 2.625, touch: true, hover: false, agent: "Probe/1", ...changed },
  }
  for (const [name, seen] of Object.entries(expected)) expect(seenOn(name)).toEqual(Array(4).fill(seen))
  const own = site.requests.filter(({ path, headers }) => path.length === 2 && headers["user-agent"] === "Probe/1")
  expect(own.map(({ headers }) => headers["accept-language"].slice(0, 5))).toEqual(Array(4).fill("de-DE"))
  expect(results.devices.at(-1)).toMatchObject({ name: "own", isMobile: true, ...conditions })
})

test("a phone stays one after a defect's picture has been taken", async () => {
  const site = await serve({
    "/": page(`${NAMELESS}<p onclick="document.title = [innerWidth, devicePixelRatio]">Ask</p>`),
  })
  const flow = { name: "ask", do: [{ click: "p" }], success: { text: "Ask" } }
  // Another page is named, so that the defect is first seen in the flow.
  const steps = [{ pages: ["/none"] }, { device: "iphone" }, AXE, { flow }]
  const { results } = await audit(site, steps)
  expect(results.defects[0].evidence.screenshot).toBeDefined()
  expect(results.views.find(({ state }) => state === "ask: end").title).toBe("980,3")
})

test("a slow network delays every page", async () => {
  const probe = "<script>document.title = performance.now() >= 600</script>"
  const device = { network: { latency: 700, download: 1000, upload: 1000 } }
  const steps = [{ pages: ["/a", "/b"] }, { device }, AXE]
  const { results } = await audit(await serve(() => page("", probe)), steps, { limits: { concurrency: 1 } })
  expect(results.views.map(({ title }) => title)).toEqual(["true", "true"])
})

test("a preset is named in any letter case, and a map is laid over one", () => {
  expect(resolveDevice("IPAD mini")).toMatchObject({ name: "iPad Mini", hasTouch: true })
  expect(resolveDevice({ name: "iphone", network: "slow-3g" })).toMatchObject({
    isMobile: true,
    network: { upload: 400 },
  })
  expect(resolveDevice({ name: "dark", colorScheme: "dark" })).toMatchObject({ viewport: { width: 1280 } })
})

test.each([
  ["[desktop, ipone]", 'There is no device named "ipone". The nearest is "iphone".'],
  ["{ locale: de_DE }", 'The locale "de_DE" is no language tag.'],
  ["[iphone, { preset: iphone, colorScheme: dark }]", 'More than one device is named "iphone".'],
  ["{ colourScheme: dark }", 'Did you mean "colorScheme"?'],
  ["[{ network: slow3g }]", 'Did you mean "slow-3g"?'],
])("`device: %s` is refused at its line", async (device, message) => {
  const recipe = `version: 1\nsite: http://localhost\nsteps:\n  - device: ${device}\n  - axe\n`
  const { code, stderr } = await workspace({ "recipe.yaml": recipe }).curbcut(["validate", "recipe.yaml"])
  expect([code, stderr.replace(/\s+/g, " ")]).toEqual([1, expect.stringContaining(message)])
  expect(stderr).toContain("recipe.yaml:4")
})
