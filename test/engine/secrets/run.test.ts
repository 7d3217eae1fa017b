import fs from "node:fs"
import { expect, test } from "vitest"
import { linksTo, NAMELESS, page, redirect, serve } from "../../sites.ts"
import { summarize, workspace } from "../../workspace.ts"

const PASSWORD = "tr0ub4/dor&3 x"
const LITERAL = "plainly-written-7"
const COOKIE = "c00kie-5f3a9d"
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
    return url.searchParams.get("key") === PASSWORD ? page(`<p id="me">Me</p>${NAMELESS}`) : { status: 500 }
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
  const heads = ["tr0ub4", LITERAL.slice(0, 9), COOKIE, HEADER]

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
