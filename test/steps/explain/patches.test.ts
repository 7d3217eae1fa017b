import { expect, onTestFinished, test } from "vitest"
import { serveModels } from "../../model-servers.ts"
import { page, serve } from "../../sites.ts"
import { workspace } from "../../workspace.ts"
import { ACCOUNT, caseOf, set } from "./answers.ts"

// One run tries every patch. Each case has a page of its own with one defect, and the scripted model knows it by its title.

const BUTTON = '<button class="CASE" style="width:44px;height:44px"></button>'
const PALE = '<p class="CASE" style="color:COLOR">Free returns for a year</p>'
const IMAGE = '<img class="CASE" src="/boot.svg" width="40" height="40">'
const LABEL = set("aria-label", "Search")
const edit = (kind, value) => ({ do: kind, value })
const dark = "p { color: #000 !important }"

const VERIFIED = /cleared this element/
const CASES = {
  named: [BUTTON, { edits: [LABEL] }, "verified", VERIFIED],
  replaced: [
    IMAGE,
    { edits: [edit("replace", '<img src="/boot.svg" width=40 height=40 alt="A boot">')] },
    "verified",
    VERIFIED,
  ],
  labelled: [
    '<input class="CASE" id="q"><input class="CASE" value="x">',
    { edits: [edit("before", '<label for="q">Query</label>')] },
    "verified",
    /1 other element in this view needs/,
  ],
  darkened: [PALE, { edits: [], css: dark }, "verified", VERIFIED],
  renamed: ['<h3 class="CASE">Boots</h3>', { edits: [{ do: "rename", name: "h2" }] }, "verified", VERIFIED],
  shadowed: [
    `<div><template shadowrootmode="closed">${PALE}</template></div>`,
    { edits: [], css: dark },
    "verified",
    VERIFIED,
  ],
  framed: ['<iframe title="Tools" src="/frame"></iframe>', { edits: [LABEL] }, "verified", VERIFIED],

  useless: [BUTTON, { edits: [set("class", "mended")] }, "failed", /still reports/],
  paler: [PALE, { edits: [], css: "p { color: #bbb !important }" }, "failed", /still reports/],
  blurred: [PALE, { edits: [], css: "p { background: linear-gradient(#fff, #eee) }" }, "failed", /still reports/],
  adding: [BUTTON, { edits: [LABEL, edit("after", "<input>")] }, "failed", /adds a defect: axe\/label/],
  shifting: [PALE, { edits: [], css: `${dark} h1 { color: #ddd }` }, "failed", /adds a defect: axe\/color-contrast/],
  broken: [BUTTON, { edits: [edit("wrap", "words")] }, "failed", /cannot be applied/],

  removed: [BUTTON, { edits: [edit("replace", "")] }, "failed", /removes the element/],
  demoted: [BUTTON, { edits: [edit("replace", "<span>Search</span>")] }, "failed", /removes a control/],
  reworded: [PALE, { edits: [edit("replace", "<p>Free</p>")] }, "failed", /removes the text "Free returns/],
  undisplayed: [BUTTON, { edits: [], css: "button { display: none }" }, "failed", /hides a control from sight/],
  muted: [IMAGE, { edits: [set("aria-hidden", "true")] }, "failed", /hides a picture from assistive/],
  decorative: [IMAGE, { edits: [set("alt", "")] }, "failed", /hides a picture from assistive/],
  banished: [PALE, { edits: [], css: "p { position: absolute; left: -9999px }" }, "failed", /hides the (text|element)/],
  clipped: [PALE, { edits: [], css: "p { clip-path: inset(50%) }" }, "failed", /hides the (text|element)/],
  collapsed: [PALE, { edits: [], css: "p { height: 0; overflow: hidden }" }, "failed", /hides the (text|element)/],
  transparent: [PALE, { edits: [], css: "p { color: transparent !important }" }, "failed", /hides the (text|element)/],
  disabled: [BUTTON, { edits: [LABEL, set("disabled", "")] }, "failed", /puts a control out of use/],
  exempted: [PALE, { edits: [set("aria-disabled", "true")] }, "failed", /disables or covers/],
  emptied: [
    IMAGE,
    { edits: [set("alt", "A boot"), { do: "remove-attribute", name: "src" }] },
    "failed",
    /empties a picture/,
  ],
  elsewhere: [
    `${BUTTON}<p>Prices</p>`,
    { edits: [LABEL], css: "p { opacity: 0 }" },
    "failed",
    /hides the text "Prices"/,
  ],

  script: [BUTTON, { edits: [LABEL, edit("after", "<script>fetch('/ran')</script>")] }, "refused", /<script>/],
  handler: [BUTTON, { edits: [LABEL, set("onFocus", "fetch('/ran')")] }, "refused", /carries script/],
  nested: [IMAGE, { edits: [edit("replace", "<img src=/boot.svg alt=A onload=fetch('/ran')>")] }, "refused", /script/],
  address: [BUTTON, { edits: [edit("replace", '<a href=" java&#9;script:go()">Go</a>')] }, "refused", /javascript:/],
  framework: [BUTTON, { edits: [LABEL, set("hx-get", "/ran")] }, "refused", /attribute "hx-get"/],
  picture: [BUTTON, { edits: [edit("append", '<img src="/ran" alt="Search">')] }, "refused", /an address/],
  background: [BUTTON, { edits: [LABEL], css: "button { background: u\\72 l(/ran) }" }, "refused", /loads a resource/],
  imported: [BUTTON, { edits: [LABEL], css: '@import "/ran";' }, "refused", /loads a resource/],

  none: [BUTTON, null, "untried", /wrote no patch/],
}

test("a patch is verified only if it clears its defect, adds none, takes nothing away and is markup and CSS", async () => {
  const names = Object.keys(CASES)
  // Defects are told apart by their class, and contrast by its colour.
  const filled = (markup, name) =>
    markup.replaceAll("CASE", `${name}-part`).replace("COLOR", `rgb(170,170,${150 + names.indexOf(name)})`)
  const pages = names.map((name) => [`/${name}`, page(filled(CASES[name][0], name)).replace("Test", name)])
  const headers = { "content-security-policy": "require-trusted-types-for 'script'; style-src-elem 'none'" }
  const site = await serve({
    ...Object.fromEntries(pages.map(([path, body]) => [path, { headers, body }])),
    "/frame": `<!doctype html><html lang="en"><title>Tools</title>${filled(BUTTON, "framed")}`,
    "/boot.svg": { headers: { "content-type": "image/svg+xml" }, body: '<svg xmlns="http://www.w3.org/2000/svg"/>' },
  })
  const models = await serveModels((call) => ({ ...ACCOUNT, patch: CASES[caseOf(call)][1] }))
  onTestFinished(models.stop)
  const steps = [{ pages: pages.map(([path]) => path) }, "axe", { explain: { model: "ollama/tiny", top: 100 } }]
  const folder = workspace({
    "recipe.yaml": JSON.stringify({ version: 1, site: site.origin, evidence: { screenshots: false }, steps }),
  })
  const { code, stderr } = await folder.curbcut(["run", "recipe.yaml", "--out", "out"], models.env)
  expect(code, stderr).toBe(2)

  const { explanations, views } = JSON.parse(folder.read("out/results.json"))
  const trials = Object.fromEntries(
    explanations.map(({ trial }) => [views.find(({ id }) => id === trial.view).title, trial]),
  )
  for (const [name, [, , outcome, reason]] of Object.entries(CASES))
    expect.soft(trials[name], name).toMatchObject({ outcome, reason: expect.stringMatching(reason) })
  expect(site.loads("/ran")).toEqual([])
  expect(Object.values(trials).filter(({ outcome, patch }) => outcome === "refused" && patch)).toEqual([])
  expect(trials.replaced.patch.edits[0].value).toBe('<img src="/boot.svg" width="40" height="40" alt="A boot">')
}, 400_000)
