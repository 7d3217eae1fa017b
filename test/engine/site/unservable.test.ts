import { expect, test } from "vitest"
import { page } from "../../sites.ts"
import { workspace } from "../../workspace.ts"

const styled = (address) => page("", `<link rel="stylesheet" href="${address}">`)
const scripted = (address) => page("", `<script type="module" src="${address}"></script>`)

test("a page is partial if the way its folder is served costs it a script or a stylesheet", async () => {
  const pages = {
    "/up.html": styled("../shared/site.css"),
    "/rooted.html": scripted("/shared/app.js"),
    "/prefixed.html": scripted("/team/shop/assets/app.js"),
    "/unbuilt.html": scripted("/src/main.tsx"),
    "/whole.html": scripted("/assets/app.js"),
    "/missing.html": styled("/gone.css"),
    "/blog/broken.html": scripted("assets/app.js"),
    "/prying.html": page(
      `<script>fetch("/shared/app.js").then(({ headers }) => (document.title = "Got " + headers.get("curbcut-withheld")))</script>`,
    ),
  }
  const space = workspace({
    ...Object.fromEntries(Object.entries(pages).map(([name, markup]) => [`top/part${name}`, markup])),
    "top/shared/site.css": "",
    "top/shared/app.js": "",
    "top/part/assets/app.js": "",
    "top/part/src/main.tsx": "",
  })
  const run = await space.audit("top/part", [{ pages: Object.keys(pages) }, "axe"])

  expect(run.paths("partial")).toEqual(["/prefixed.html", "/rooted.html", "/unbuilt.html", "/up.html"])
  expect(run.view("/up.html").reason).toContain("above the folder that is served")
  expect(run.view("/rooted.html").reason).toContain("above the folder that is served")
  expect(run.view("/prefixed.html").reason).toContain("served under a path")
  expect(run.view("/unbuilt.html").reason).toContain("Audit the built site")
  expect(run.paths()).toEqual(["/blog/broken.html", "/missing.html", "/prying.html", "/whole.html"])
  expect(run.view("/prying.html").title).toBe("Got null")
  expect(run.code).toBe(3)
})
