import { expect, test } from "vitest"
import { inOrderOfWork, occurrenceOf, topOf } from "../../../steps/explain/choice.ts"

const defect = (id, more) => ({ id, kind: "violation", impact: "serious", occurrences: [{}], ...more })

test("new violations are explained before known ones, and waived ones and review items never", () => {
  const defects = [
    defect("known", { baseline: "known" }),
    defect("waived", { waiver: { reason: "A logo" } }),
    defect("new", { baseline: "new" }),
    defect("review", { kind: "review" }),
  ]
  expect(topOf({ defects }, 5).map(({ id }) => id)).toEqual(["new", "known"])
  expect(topOf({ defects }, 1).map(({ id }) => id)).toEqual(["new"])
})

test("a patch is tried on a page as it loads if it can be, and in a state before a journey", () => {
  const views = new Map(
    Object.entries({ stage: { journey: "buy" }, menu: { state: "menu" }, page: { state: "loaded" } }),
  )
  const among = (...ids) => occurrenceOf({ occurrences: ids.map((view) => ({ view })) }, views).view
  expect([among("stage", "menu", "page"), among("stage", "menu")]).toEqual(["page", "menu"])
})

test("the model's guess of the effort decides the order only among equals", () => {
  const explained = (id, impact, outcome, effort) => [
    defect(id, { impact }),
    { defect: id, effort, trial: { outcome } },
  ]
  const order = inOrderOfWork([
    explained("slow", "serious", "failed", "large"),
    explained("quick", "serious", "failed", "small"),
    explained("proven", "serious", "verified", "large"),
    explained("worst", "critical", "untried", "large"),
  ])
  expect(order.map((each) => each.defect)).toEqual(["worst", "proven", "quick", "slow"])
})
