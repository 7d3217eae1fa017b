import { expect, test } from "vitest"
import { NAMELESS, page } from "../../sites.ts"
import { workspace } from "../../workspace.ts"
import { auditIn } from "../network/networks.ts"

/** Audits a page that lies directly in the home folder, beside other files. */
function auditAtHome(markup, steps = ["axe"]) {
  const others = { "notes.html": page(NAMELESS), "style.css": "", "app.js": "document.title = 'Ran'" }
  const space = workspace({ "my päge.html": markup, ...others })
  return auditIn(space, { site: "my päge.html", steps }, { HOME: space.folder, USERPROFILE: space.folder })
}

test("a single file in the home folder is audited, and its links lead to no other", async () => {
  const run = await auditAtHome(page('<p><a href="notes.html">Notes</a></p>'), ["crawl", "axe"])
  expect([run.code, run.paths(), run.paths("skipped")]).toEqual([0, ["/my%20p%C3%A4ge.html"], ["/notes.html"]])
})

test.for([
  '<link rel="stylesheet" href="style.css">',
  '<script src="app.js"></script>',
  '<script>fetch("notes.html").then((answer) => answer.text()).then((text) => (document.title = text))</script>',
  '<iframe title="Notes" src="notes.html"></iframe>',
])("such a file is partial, and gets nothing, if it has %s", async (markup) => {
  const { results, code, occurrences } = await auditAtHome(page(markup))
  expect(results.views).toMatchObject([{ status: "partial", reason: expect.stringContaining("your home folder") }])
  expect([code, occurrences()]).toEqual([3, []])
  expect(results.views[0].title).not.toMatch(/Ran|button/)
})
