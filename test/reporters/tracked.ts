import type { Results } from "../../schemas/results.ts"
import { occurrence, shop, view } from "./results.ts"

// The shop some weeks on: with a baseline, waivers, states, a journey, its rules and earlier runs.

const screenshot = "evidence/header.png"
const menu = view("/cart", {
  device: "iphone",
  user: "member",
  state: "Account menu",
  explored: true,
  actions: [{ storage: { local: { tour: "seen" } } }, { click: { role: "button", name: "Account: me" } }],
})
const stuck = view("/", { state: "newsletter", status: "failed", reason: "No button is named Join.", screenshot })
const stage = (name, changes) => view("/cart", { state: `buy boots: ${name}`, journey: "buy boots", ...changes })
const stages = [
  stage("basket", { screenshot }),
  stage("pay", { status: "failed", reason: "No button is named Pay.", screenshot }),
  stage("receipt", { status: "failed", reason: 'The journey stopped at the stage "pay".' }),
]

const marked = (defect, marks) => ({
  ...defect,
  ...marks,
  occurrences: defect.occurrences.map((each) => ({ ...each, ...marks })),
})
const [button, image, contrast, heading, header, review] = shop.defects.map((each) =>
  marked(each, { baseline: "known" }),
)
const copy = occurrence(menu, "#menu button.close", { baseline: "new", match: "It is a further copy." })

const past = (rule, page, reason) => ({
  id: rule,
  rule,
  step: "axe",
  impact: "serious",
  title: `The rule ${rule}`,
  component: "footer a.top",
  pages: [page],
  reason,
})
const rule = (name, wcag, applied) => ({ rule: name, step: "axe", title: `The rule ${name}`, wcag, act: [], applied })
const earlier = (day, critical, changes = {}) => ({
  id: `2026030${day}`,
  startedAt: `2026-03-0${day}T09:00:00.000Z`,
  status: "complete",
  passed: true,
  views: 20,
  violations: { minor: 1, moderate: 1, serious: 2, critical },
  ...changes,
})

export const tracked: Results = {
  ...shop,
  run: { ...shop.run, note: "after the redesign" },
  gate: {
    passed: false,
    verdicts: [{ step: "gate", passed: false, reason: "1 new violation is serious or worse.", defects: [button.id] }],
  },
  views: [...shop.views, menu, stuck, ...stages],
  defects: [
    image,
    { ...button, baseline: "new", occurrences: [...button.occurrences, copy] },
    contrast,
    heading,
    marked(header, { waiver: { reason: "The vendor's widget.", expires: "2026-06-30" } }),
    review,
  ],
  journeys: [{ ...shop.journeys[1], views: stages.map(({ id }) => id) }],
  rules: [
    rule("button-name", ["4.1.2"], 20),
    rule("document-title", ["2.4.2"], 20),
    rule("video-caption", ["1.2.2"], 0),
  ],
  baseline: {
    file: "a11y-baseline.json",
    fixed: [past("link-name", "/products/flask", "Its pages were audited again.")],
    notChecked: [past("label", "/checkout", "Its page failed.")],
  },
  history: [earlier(1, 5), earlier(2, 1, { status: "incomplete", views: 4 }), earlier(3, 3, { note: "release 2" })],
}
