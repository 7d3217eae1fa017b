import * as Effect from "effect/Effect"
import { expect, test } from "vitest"
import { filterResults } from "../../../engine/history/filter.ts"
import { passedRules } from "../../../reporters/digest/rules.ts"
import { tracked } from "../../reporters/tracked.ts"

const filter = (terms) => Effect.runSync(filterResults(tracked, { rules: [], impacts: [], pages: [], ...terms }))
const rulesOf = (items) => items.map(({ rule }) => rule)

test("no filter leaves the results whole", () => {
  expect(filter({})).toBe(tracked)
})

test("filters combine, and the verdict stays the whole run's", () => {
  const results = filter({ rules: ["color-contrast", "heading-order"], impacts: ["moderate"] })
  expect(rulesOf(results.defects)).toEqual(["heading-order"])
  expect(results).toMatchObject({ gate: { passed: false }, coverage: tracked.coverage, filter: { of: 6 } })
})

test("a page filter narrows occurrences, and a defect that is new only elsewhere is known", () => {
  const { defects, baseline } = filter({ pages: ["/products/*"] })
  expect(defects).toMatchObject([{ rule: "button-name", baseline: "known", occurrences: { length: 12 } }])
  expect([rulesOf(baseline.fixed), rulesOf(baseline.notChecked)]).toEqual([["link-name"], []])
})

test("a rule whose defects are filtered out has not passed", () => {
  expect(rulesOf(passedRules(filter({ impacts: ["minor"] })))).toEqual(["document-title"])
})

test("a rule or a page that the run does not have is an error, not an empty report", () => {
  expect(() => filter({ rules: ["colour-contrast"] })).toThrow('Did you mean "color-contrast"?')
  expect(() => filter({ pages: ["/prodcts"] })).toThrow('no page that matches "/prodcts"')
})
