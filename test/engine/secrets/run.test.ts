import fs from "node:fs"
import { expect, test } from "vitest"
import { linksTo, NAMELESS, page, redirect, serve } from "../../sites.ts"
import { summarize, workspace } from "../../workspace.ts"

const PASSWORD = "tr0ub4/dor&3 x"
const LITERAL = "plainly-written-7"
const COOKIE = "c00kie-5f3a9d"
const LATER = "set-later-8d41c7e0b2"
const HEADER = "header-key-91b2"
const LOGIN = page(
  '<form method="post"><label>Key <input id="key" type="password"></label><label>Code <input id="code" autocomplete="one-time-code"></label><button id="go">Go</button></form>',
)

/** The files of the folder, the store included, that hold any of these texts. */
const leaks = (folder, texts) =>
  fs
    .readdirSync(folder.folder, { recursive: true })
    .filter((name) => name !== "curbcut.yaml" && fs.statSync(folder.at(name)).isFile())
    .filter((name) => texts.some((text) => fs.readFileSync(folder.at(name)).includes(text)))

test("a site that echoes every secret leaks none, before a kill or after it, and its pages are still visited", async () => {
  const echo = [PASSWORD.replace("&", "&amp;"), LITERAL, COOKIE, HEADER].join(" ")
  const secretPage = `/report?key=${encodeURIComponent(PASSWORD)}`
  let victim
  const site = await serve(({ path, method, headers, url }) => {
    if (path === "/login")
      return method === "GET" ? LOGIN : { status: 302, headers: { location: "/", "set-cookie": `sid=${COOKIE}` } }
    if (!headers.cookie) return redirect("/login")
    if (path === "/")
      return page(
        `<p id="me">${echo}</p><input value="${echo}"><img src="/${"x".repeat(80)}${LITERAL}" data-more="${"y".repeat(400)}">${linksTo(secretPage)}`,
      )
    if (path !== "/report") return undefined
    victim?.kill("SIGKILL")
    if (url.searchParams.get("key") !== PASSWORD) return { status: 500 }
    return { headers: { "set-cookie": `csrf=${LATER}` }, body: page(`<p id="me">${LATER}</p>${NAMELESS}`) }
  })
  const typing = [
    { type: { selector: "#key", text: "${PASSWORD}" } },
    { type: { selector: "#code", text: LITERAL } },
    { click: "#go" },
  ]
  const auth = { url: "/login", headers: { "X-Key": HEADER }, do: typing, signedIn: "#me" }
  const steps = [
    { auth },
    "crawl",
    "axe",
    "screen-reader",
    { report: ["html", "markdown", "sarif", "csv", "playwright"] },
  ]
  const folder = workspace({ "curbcut.yaml": JSON.stringify({ version: 1, site: site.origin, steps }) })
  const heads = ["tr0ub4", LITERAL.slice(0, 9), COOKIE, HEADER, LATER]

  const first = folder.start(["run", "--out", "out"], { PASSWORD })
  victim = first.child
  await first.done
  victim = undefined
  expect(leaks(folder, heads)).toEqual([])

  const { stdout, stderr } = await folder.curbcut(["resume"], { PASSWORD })
  const run = summarize(JSON.parse(folder.read("out/results.json")))
  expect([leaks(folder, heads), heads.filter((head) => (stdout + stderr).includes(head))]).toEqual([[], []])
  expect([run.results.status, run.paths()]).toEqual(["complete", ["/", "/report?key=${PASSWORD:encoded}"]])
  expect(run.occurrences("label")[0].html).toContain("${PASSWORD}")
})

test("a screenshot does not depend on the secret that the page shows, and a public variable is shown", async () => {
  async function auditShowing(KEY, settings = {}) {
    const site = await serve({ "/": page(`<p style="color:#aaa;font:16px monospace">${KEY}</p>`) })
    const recipe = { version: 1, site: site.origin, name: "${KEY}", steps: ["axe"], ...settings }
    const folder = workspace({ "curbcut.yaml": JSON.stringify(recipe) })
    await folder.curbcut(["run", "--out", "out"], { KEY })
    const [{ id, evidence, occurrences }] = JSON.parse(folder.read("out/results.json")).defects
    return {
      id,
      html: occurrences[0].html,
      picture: fs.readFileSync(folder.at(`out/${evidence.screenshot.file}`), "base64"),
    }
  }
  const [one, other, open] = [
    await auditShowing("first-key-1"),
    await auditShowing("other-key-2"),
    await auditShowing("first-key-1", { public: ["KEY"] }),
  ]
  expect(one).toEqual(other)
  expect([open.id, open.picture === one.picture, open.html.includes("first-key-1")]).toEqual([one.id, false, true])
})

test("what a command line types is not stored, so such a run is not resumed", async () => {
  const site = await serve({ "/": () => (run.child.kill("SIGKILL"), null) })
  const folder = workspace()
  const run = folder.start(["scan", `http://qa:${COOKIE}@127.0.0.1:${site.port}/`, "--type", `#key=${LITERAL}`])
  await run.done
  expect(leaks(folder, [LITERAL, COOKIE])).toEqual([])
  expect(await folder.curbcut(["resume"])).toMatchObject({ code: 1, stderr: expect.stringContaining("never kept") })
})

test("a secret that is also a word of the recipe changes no verdict", async () => {
  const body = `<details><summary>More</summary>Text</details><div id="password">${NAMELESS}</div>`
  const site = await serve({ "/password": page(body) })
  const steps = [
    { auth: { name: "password-holder", headers: { "X-Key": "${KEY}" } } },
    { pages: ["/password"] },
    { device: [{ name: "${SCREEN}", preset: "desktop" }] },
    { state: { name: "password-hint", pages: ["/password"], do: [{ click: "summary" }] } },
    "explore",
    "axe",
    { waive: [{ element: "#password", page: "/password", user: "password-holder", reason: "Known" }] },
  ]
  const folder = workspace({ "curbcut.yaml": JSON.stringify({ version: 1, site: site.origin, steps }) })
  expect(await folder.curbcut(["run", "--out", "out"], { KEY: "password", SCREEN: "narrow-window" })).toMatchObject({
    code: 0,
  })
})

test("neither a plan nor a run that cannot start shows a variable, or the password in an address", async () => {
  const origin = `http://qa:${LITERAL}@127.0.0.1:1`
  const steps = [{ sitemap: `http://qa:${HEADER}@127.0.0.1:1/map.xml` }, "axe", { baseline: "${KEY}.json" }]
  const folder = workspace({ "curbcut.yaml": JSON.stringify({ version: 1, site: origin, steps }) })
  for (const command of ["plan", "run"]) {
    const { stdout, stderr } = await folder.curbcut([command], { KEY: COOKIE })
    expect(stdout + stderr).toContain("${KEY}.json")
    expect([LITERAL, HEADER, COOKIE].filter((secret) => (stdout + stderr).includes(secret))).toEqual([])
  }
})
