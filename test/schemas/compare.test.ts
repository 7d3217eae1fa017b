import * as fc from "fast-check"
import { expect, test } from "vitest"
import { compareRuns } from "../../schemas/compare.ts"
import { entriesOf } from "../../schemas/matching/entries.ts"
import { match } from "../../schemas/matching/match.ts"

const BUTTON = "div.panel button.close"

/** A run of views, each `[what it is, ...the components that fail in it]`. A text stands for a page as loaded. */
function runOf(...all) {
  const views = all.map(([view], index) => ({
    id: `${index}`,
    device: "desktop",
    state: "loaded",
    status: "audited",
    ...(typeof view === "string" ? { page: view } : view),
  }))
  const occurrences = all.flatMap(([, ...components], index) =>
    components.map((component) => ({ view: `${index}`, component })),
  )
  const defects = [...Map.groupBy(occurrences, ({ component }) => component)].map(([id, found]) => ({
    id,
    step: "axe",
    rule: "button-name",
    kind: "violation",
    impact: "critical",
    occurrences: found,
  }))
  return { views, defects, run: { steps: [{ name: "axe" }] } }
}

function newIn(before, after) {
  const matching = match(entriesOf(before), after)
  const added = after.defects.flatMap(({ occurrences }) => occurrences).filter((each) => !matching.of(each).entry)
  return added.map(({ view }) => after.views[view].page)
}

const sorted = (before, after) =>
  Object.entries(compareRuns(before, after)).flatMap(([list, items]) => items.map(() => list))

test("the same template is known on another page and on a new one, and a further copy there is not", () => {
  const after = runOf(["/", BUTTON], ["/clean", BUTTON], ["/new", BUTTON], ["/more", BUTTON, BUTTON])
  expect(newIn(runOf(["/", BUTTON], ["/clean"]), after)).toEqual(["/more"])
})

test("a template is known under another page's classes, which make no room for a further copy", () => {
  const [news, sport, art] = ["news", "sport", "art"].map((topic) => `main.${topic} article.post.${topic} button.share`)
  const after = runOf(["/news", news, art], ["/sport", sport], ["/art", art], ["/more", art, art])
  expect(newIn(runOf(["/news", news], ["/sport", sport]), after)).toEqual(["/news", "/more"])
})

test("a copy that goes from one page does not pay for one that is added on another", () => {
  expect(newIn(runOf(["/a", BUTTON, BUTTON], ["/b", BUTTON]), runOf(["/a", BUTTON], ["/b", BUTTON, BUTTON]))).toEqual([
    "/b",
  ])
})

test("a template that has changed is known on a new page too", () => {
  const moved = "nav.top button.close"
  expect(newIn(runOf(["/", BUTTON]), runOf(["/added", moved], ["/", moved]))).toEqual([])
})

test("an element that has gone excuses just one other", () => {
  expect(newIn(runOf(["/", BUTTON]), runOf(["/", "nav.top button.close", "form.search button.close"]))).toEqual(["/"])
})

test("a defect is known on another device and for another user, but each view has its own count", () => {
  const [phone, admin] = [
    { page: "/", device: "iphone" },
    { page: "/", user: "admin" },
  ]
  expect(newIn(runOf(["/", BUTTON]), runOf([phone, BUTTON], [admin, BUTTON]))).toEqual([])
  const before = runOf(["/", BUTTON], [phone, BUTTON, BUTTON])
  expect(newIn(before, runOf(["/", BUTTON, BUTTON], [phone, BUTTON, BUTTON]))).toEqual(["/"])
})

test("an explored state may be renamed, or opened on another page", () => {
  const menu = (page, state) => ({ page, state, explored: true })
  const before = runOf(["/"], [menu("/", "Inbox (2)"), BUTTON])
  expect(sorted(before, runOf(["/"], [menu("/", "Inbox (3)"), `${BUTTON}.large`]))).toEqual(["remaining"])
  expect(sorted(before, runOf(["/"], ["/a"], [menu("/a", "Inbox (2)"), BUTTON]))).toEqual(["remaining"])
  expect(sorted(before, runOf(["/"], ["/a"], [menu("/a", "Inbox (2)")]))).toEqual(["resolved"])
  expect(sorted(before, runOf(["/"]))).toEqual(["notCompared"])
})

test.each([
  ["failed", [{ page: "/", status: "failed" }]],
  ["partial", [{ page: "/", status: "partial" }]],
  ["skipped", [{ page: "/", status: "skipped" }]],
  ["absent", ["/other"]],
  ["not checked for the rule", [{ page: "/", omitted: ["axe/button-name"] }]],
])("a view that is %s resolves and introduces nothing", (_, view) => {
  expect(sorted(runOf(["/", BUTTON]), runOf(view))).toEqual(["notCompared"])
  expect(sorted(runOf(view), runOf(["/", BUTTON]))).toEqual(["notCompared"])
})

test("a defect is resolved only when all its views are free of it, and not by becoming a review item", () => {
  const before = runOf(["/a", BUTTON], ["/b", BUTTON])
  expect(sorted(before, runOf(["/a"], ["/b"]))).toEqual(["resolved"])
  expect(sorted(before, runOf(["/a"]))).toEqual(["notCompared"])
  const after = runOf(["/a", BUTTON], ["/b"])
  Object.assign(after.defects[0], { id: "undecided", kind: "review" })
  expect(compareRuns(before, after).resolved).toEqual([])
})

test("a defect with another impact has changed", () => {
  const after = runOf(["/", BUTTON])
  after.defects[0].impact = "minor"
  expect(compareRuns(runOf(["/", BUTTON]), after).changed).toEqual([{ defect: after.defects[0], was: "critical" }])
})

test("a run differs from itself in nothing, and from one with a further element in just that", async () => {
  const component = fc.tuple(
    fc.constantFrom("", "div.a ", "div.a.b ", "nav div.a "),
    fc.constantFrom("a", "a.x", "a.x.y"),
  )
  const components = fc.array(
    component.map((parts) => parts.join("")),
    { minLength: 1, maxLength: 8 },
  )
  const property = fc.property(components, ([first, ...rest]) => {
    const run = runOf(["/", first, ...rest])
    expect(new Set(sorted(run, run))).toEqual(new Set(["remaining"]))
    expect(newIn(runOf(["/", ...rest]), run)).toEqual(["/"])
  })
  await fc.assert(property, { seed: 4 })
})
