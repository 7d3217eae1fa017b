import * as fc from "fast-check"
import { expect, test } from "vitest"
import { judgeChanges } from "./changes.ts"
import { bodyOf, HARMS, widgets } from "./generated-pages.ts"

// The pages are sampled and not asserted one by one, so that they all share two runs of a browser.
const seed = Number(process.env.SEED ?? 4)

test("any mix of harmless edits to a generated page leaves the diff empty", async () => {
  const pages = await fc.sample(widgets, { seed, numRuns: 30 })
  const outcomes = await judgeChanges(pages.map((all) => [bodyOf(all, 0), bodyOf(all, 1)]))
  for (const [index, outcome] of outcomes.entries()) {
    const shown = [0, 1].map((side) => bodyOf(pages[index], side)("x")).join("\n")
    expect.soft(outcome, shown).toMatchObject({ added: 0, fixed: 0 })
    expect.soft(outcome.found, shown).toBeGreaterThanOrEqual(pages[index].length)
  }
})

test("a harmful edit shows among any mix of harmless ones", async () => {
  const pages = await fc.sample(fc.tuple(widgets, fc.constantFrom(...Object.keys(HARMS))), { seed, numRuns: 30 })
  const cases = pages.map(([all, harm]) => [bodyOf(all, 0), bodyOf(HARMS[harm](all), 1)])
  for (const [index, { added }] of (await judgeChanges(cases)).entries())
    expect.soft(added, [pages[index][1], ...cases[index].map((body) => body("x"))].join("\n")).toBeGreaterThan(0)
})
