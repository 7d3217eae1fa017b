import { expect, test } from "vitest"
import { verdictOf } from "../../steps/gate/verdict.ts"

const defect = (rule, impact, more = {}) => ({
  id: rule,
  rule,
  impact,
  kind: "violation",
  wcag: [],
  occurrences: [{}],
  ...more,
})
const DEFECTS = [
  defect("button-name", "critical", { wcag: ["4.1.2"] }),
  defect("color-contrast", "serious", { wcag: ["1.4.3"] }),
  defect("heading-order", "moderate"),
  defect("video-caption", "critical", { kind: "review" }),
  defect("frame-title", "serious", { occurrences: [{ waiver: { reason: "Theirs" } }] }),
]
const RUN = {
  run: { steps: [{ name: "axe", kind: "check" }] },
  rules: DEFECTS.map((each) => ({ ...each, step: "axe" })),
}
const judged = (terms, more = {}) =>
  verdictOf({ failOn: "serious", maxDefects: 0, ...terms }, { ...RUN, defects: DEFECTS, ...more })

test.each([
  [{}, false, "2 violations are serious or worse: button-name, color-contrast."],
  [{ failOn: "none" }, true, "The gate is off (failOn: none)."],
  [
    { failOn: "critical", rules: ["heading-order"] },
    false,
    "2 violations are critical, or of the rule heading-order: button-name, heading-order.",
  ],
  [{ failOn: "none", criteria: ["1.4.3", "1.1.1"] }, false, "1 violation is against WCAG 1.4.3: color-contrast."],
  [{ failOn: "none", rules: ["video-caption"] }, true, "No violation is of the rule video-caption."],
  [{ maxDefects: 2 }, true, "2 violations are serious or worse, and the limit is 2: button-name, color-contrast."],
  [{ maxDefects: 1 }, false, "2 violations are serious or worse, and the limit is 1: button-name, color-contrast."],
])("the gate %j says why", (terms, passed, reason) => {
  expect(judged(terms).verdict).toMatchObject({ passed, reason })
})

test("with a baseline, only a defect with a new occurrence that is not waived fails", () => {
  const defects = [
    defect("known", "critical", { occurrences: [{ baseline: "known" }, { baseline: "new", waiver: {} }] }),
    defect("spread", "critical", { occurrences: [{ baseline: "known" }, { baseline: "new" }] }),
  ]
  expect(judged({}, { defects, baseline: {} }).verdict).toEqual({
    passed: false,
    reason: "1 new violation is serious or worse: spread.",
    defects: ["spread"],
  })
})

test("a rule that no check tests makes the run incomplete", () => {
  expect(judged({ rules: ["buton-name", "button-name"] }).gaps).toEqual([
    expect.stringContaining("the rule buton-name"),
  ])
})
