import { expect, test } from "vitest"
import { page, serve } from "../../sites.ts"
import { workspace } from "../../workspace.ts"

const BUTTONS = ["cleared", "twin", "left"].map((id) => `<p><button id="${id}" style="padding:20px"></button>`).join("")
const UNDECIDED = '<p id="doubt" style="background:linear-gradient(#fff,#eee)">Text</p>'

const PLUGIN = `
const ref = (frame, id) => frame.evaluate(({ document, ref }, id) => ref(document.getElementById(id)), id)
const finding = (rule, element, sameAs) => ({ rule, impact: "serious", message: "Seen.", element, sameAs })
const check = (name, run) => ({ name, kind: "check", version: 1, description: name, disturbs: true, run })
export default { apiVersion: 1, steps: [
  check("first", async (_, { frame, report }) => {
    await report([finding("pale", await ref(frame, "doubt"), ["axe/color-contrast"])])
    return { findings: [] }
  }),
  check("second", async (_, { frame }) => ({
    findings: [finding("nameless", await ref(frame, "twin"), ["axe/button-name"])],
    acquittals: [{ rule: "axe/button-name", element: await ref(frame, "cleared"), reason: "It has a name." }],
  })),
] }`

test("a check settles another's findings, on the same load or a later one, and the view says why", async () => {
  const site = await serve({ "/": page(BUTTONS + UNDECIDED) })
  const run = await workspace({ "plugin.mjs": PLUGIN }).audit(site, ["axe", "first", "second"], {
    plugins: ["./plugin.mjs"],
  })
  const found = run.results.defects.flatMap(({ rule, occurrences }) =>
    occurrences.map((each) => `${rule} ${each.selector}`),
  )
  expect(found.toSorted((a, b) => a.localeCompare(b))).toEqual([
    "button-name #left",
    "button-name #twin",
    "pale #doubt",
  ])
  expect(run.results.defects.find(({ rule }) => rule === "pale").evidence.selector).toBe("#doubt")
  expect(run.view().settled).toEqual([
    { rule: "axe/button-name", kind: "violation", by: "second", reason: "It has a name.", selectors: ["#cleared"] },
    {
      rule: "axe/color-contrast",
      kind: "review",
      by: "first",
      reason: "It is a violation, reported as first/pale.",
      selectors: ["#doubt"],
    },
  ])
})
