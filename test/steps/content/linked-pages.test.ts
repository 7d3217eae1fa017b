import { expect, test } from "vitest"
import { redirect, serve } from "../../sites.ts"
import { audit } from "../../workspace.ts"

const MENU = ["/logout", "/private/", "/admin/", "/away", "/dead", "/fares", "/times"]
  .map((path) => `<a href="${path}">Page ${path.replaceAll("/", "")}</a>`)
  .join(" ")

const pageOf = (name, menu = MENU) =>
  `<!doctype html><html lang="en"><title>Ferry</title><div>${menu}</div><p>All that there is to know about ${name} is written down here.</p>`

const routes = ({ path }) =>
  ({
    "/robots.txt": { headers: { "content-type": "text/plain" }, body: "User-agent: *\nDisallow: /private/" },
    "/away": redirect("/logout"),
    "/dead": { status: 404 },
    "/with-main": `${pageOf(path, '<a href="/unread">Unread</a>')}<main>Its own text.</main>`,
    "/lonely": pageOf(path, '<a href="/private/">Private</a>'),
    "/alone": pageOf(path, '<a href="https://example.com/">Elsewhere</a>'),
  })[path] ?? pageOf(path)

const defectsOn = (run, path) =>
  run.results.defects
    .filter(({ occurrences }) => occurrences.some(({ view }) => view === run.view(path).id))
    .map(({ step, rule, kind }) => `${step}/${rule} ${kind}`)

test("linked pages are read once, as the user, and never where the run may not go", { timeout: 120_000 }, async () => {
  const site = await serve(routes)
  const steps = [
    { auth: { headers: { "X-User": "deckhand" } } },
    { pages: ["/one", "/two", "/with-main", "/lonely", "/alone"] },
    { crawl: { depth: 0, exclude: ["/admin/**"] } },
    { axe: { rules: ["bypass"] } },
    { content: { rules: ["bypass-blocks", "bypass-heading"] } },
  ]
  const run = await audit(site, steps, { limits: { concurrency: 1 }, evidence: { screenshots: false } })

  expect(defectsOn(run, "/one")).toEqual(["content/bypass-blocks violation"])
  expect(defectsOn(run, "/two")).toEqual(["content/bypass-blocks violation"])
  expect(defectsOn(run, "/lonely")).toEqual(["axe/bypass review"])
  expect(defectsOn(run, "/alone")).toEqual([])
  for (const path of ["/logout", "/private/", "/admin/"]) expect(site.loads(path), path).toEqual([])
  expect(site.loads("/fares").map(({ headers }) => headers["x-user"])).toEqual(["deckhand"])
  expect(site.requests.filter(({ method }) => !["GET", "HEAD"].includes(method))).toEqual([])
})

test(
  "with no crawl, robots.txt still holds, and a main landmark spares the reading",
  { timeout: 120_000 },
  async () => {
    const site = await serve(routes)
    const steps = [{ pages: ["/one", "/with-main"] }, { content: { rules: ["bypass-blocks"] } }]
    const run = await audit(site, steps, { evidence: { screenshots: false } })

    expect(defectsOn(run, "/one")).toEqual(["content/bypass-blocks violation"])
    expect(defectsOn(run, "/with-main")).toEqual([])
    expect([...site.loads("/private/"), ...site.loads("/unread")]).toEqual([])
  },
)
