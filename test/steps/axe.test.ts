import { expect, test } from "vitest"
import { selectRules } from "../../steps/axe/rule-set.ts"
import { NAMELESS, page, serve } from "../sites.ts"
import { audit, workspace } from "../workspace.ts"

const FRAMED = `<!doctype html><html lang="en"><title>Framed</title>${NAMELESS}`
const frame = (attributes) => `<iframe title="Frame ${attributes.length}" ${attributes}></iframe>`

test("a standard holds the versions and levels below it", () => {
  const rulesOf = (standard, options = {}) => selectRules(standard, { bestPractices: true, ...options })
  expect(rulesOf("wcag22aa")).toEqual(expect.arrayContaining(["image-alt", "color-contrast", "target-size", "region"]))
  expect(rulesOf("wcag21aa")).not.toContain("target-size")
  expect(rulesOf("wcag2a")).not.toContain("color-contrast")
  expect(rulesOf("wcag22aa")).not.toContain("color-contrast-enhanced")
  expect(rulesOf("all")).toContain("color-contrast-enhanced")
  expect(rulesOf("wcag22aa", { bestPractices: false })).not.toContain("region")
  expect(rulesOf("wcag2a", { rules: ["label", "region"], enable: ["list"], disable: ["region"] })).toEqual([
    "label",
    "list",
  ])
})

test("every frame and shadow root is scanned, whatever the page does to its globals and policies", async () => {
  const other = await serve({ "/": FRAMED, "/nest": () => FRAMED + frame(`src="${site.origin}/framed"`) })
  const closed = `host.attachShadow({ mode: "closed" }).innerHTML = ${JSON.stringify(NAMELESS)}`
  const policy =
    "default-src 'none'; style-src 'unsafe-inline'; require-trusted-types-for 'script'; trusted-types 'none'"
  const wreck =
    "Array.from = () => []; window.setTimeout = window.Promise = window.JSON = null; Element.prototype.getAttribute = () => 'Named'"
  const pages = {
    "/same": [1, page(frame('src="/framed"'))],
    "/other": [2, page(frame(`src="http://localhost:${other.port}/nest"`))],
    "/srcdoc": [1, page(frame(`srcdoc='${FRAMED}'`))],
    "/sandbox": [1, page(frame('sandbox src="/framed"'))],
    "/written": [
      1,
      page(
        `${frame("")}<script>frames[0].document.write(${JSON.stringify(FRAMED)}); frames[0].document.close()</script>`,
      ),
    ],
    "/object": [2, page(`<object aria-label="Inner" data="/framed"></object>${frame('src="/framed"')}`)],
    "/embed": [1, page('<embed title="Inner" type="text/html" src="/framed">')],
    "/fallback": [1, page(`<object aria-label="Gone" data="/absent">${NAMELESS}</object>`)],
    "/open": [1, page(`<div><template shadowrootmode="open">${NAMELESS}</template></div>`)],
    "/closed": [1, page(`<div id="host"></div><script>${closed}</script>`)],
    "/deep": [1, page(`<div><template shadowrootmode="closed">${frame('src="/framed"')}</template></div>`)],
    "/policy": [1, { headers: { "content-security-policy": policy }, body: page(NAMELESS) }],
    "/opener": [1, { headers: { "cross-origin-opener-policy": "same-origin" }, body: page(NAMELESS) }],
    "/sandboxed": [1, { headers: { "content-security-policy": "sandbox" }, body: page(NAMELESS) }],
    "/wrecked": [1, page(`${NAMELESS}<script>${wreck}</script>`)],
    "/clobbered": [
      1,
      page(
        `<form><input type="hidden" name="id"><input type="hidden" name="parentElement"><input type="hidden" name="nodeType">${NAMELESS}</form><img alt="" name="title">`,
      ),
    ],
  }
  const site = await serve({
    ...Object.fromEntries(Object.entries(pages).map(([path, [, reply]]) => [path, reply])),
    "/framed": FRAMED,
  })
  const run = await audit(site, [{ pages: Object.keys(pages) }, "axe"])
  const found = (path) => run.occurrences().filter(({ view }) => view === run.view(path).id)
  expect(Object.keys(pages).map((path) => [path, run.view(path).reason, found(path).length])).toEqual(
    Object.entries(pages).map(([path, [count]]) => [path, undefined, count]),
  )
  expect(found("/same")[0]).toMatchObject({ selector: "iframe >>> button.nameless", frame: `${site.origin}/framed` })
})

test("a defect comes with its evidence, and what axe cannot decide is apart", async () => {
  const picture = '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40"><rect width="40" height="40"/></svg>'
  const site = await serve({
    "/": page(
      '<div style="height:3000px"></div><p id="twice">One</p><p id="twice" style="color:#999">Pale</p><img src="/dot.svg">' +
        '<p style="background:linear-gradient(#fff,#ddd)">Undecided</p>',
    ),
    "/dot.svg": { headers: { "content-type": "image/svg+xml" }, body: picture },
  })
  const folder = workspace()
  const { results } = await folder.audit(site, ["axe"], { evidence: { images: true } })
  expect(results.defects.map(({ rule, kind }) => `${kind} ${rule}`)).toEqual([
    "violation image-alt",
    "violation color-contrast",
    "review color-contrast",
  ])
  const [image, contrast] = results.defects
  expect(contrast).toMatchObject({
    wcag: ["1.4.3"],
    fix: expect.any(String),
    evidence: { node: { role: "paragraph" } },
  })
  expect(contrast.occurrences[0]).toMatchObject({
    selector: "main > p:nth-child(4)",
    path: "html > body > main > p#twice",
    measured: { foreground: "#999999", background: "#ffffff", contrast: 2.84 },
  })
  expect(folder.exists(`out/${contrast.evidence.screenshot.file}`)).toBe(true)
  expect(folder.read(`out/${image.evidence.image.file}`)).toBe(picture)
  expect(site.loads("/dot.svg")).toHaveLength(1)
})
