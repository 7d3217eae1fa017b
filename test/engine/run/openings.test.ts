import * as fc from "fast-check"
import { expect, test } from "vitest"
import { gather, spend } from "../../../engine/run/openings.ts"

const view = (address, ...openings) => ({
  user: "",
  device: "desktop",
  address,
  found: openings.map((opening) => ({ explorer: 0, opening: { name: opening.key, ...opening } })),
})

const widgetsOf = (views) => [...views.reduce(gather, new Map()).values()]

const choose = (views, maxStates, tried = new Set()) =>
  spend(widgetsOf(views), { maxStates, tried }).map(
    ({ address, opening }) => `${opening.key} ${opening.skip?.cause ?? address}`,
  )

test("the choice does not depend on the order in which pages were visited", async () => {
  const letter = fc.constantFrom(..."abcdef".split(""))
  const openings = fc.uniqueArray(fc.record({ key: letter, family: letter, delay: fc.nat(2) }), {
    selector: ({ key }) => key,
  })
  const pages = fc.uniqueArray(fc.tuple(fc.stringMatching(/^\/[a-c]{0,3}$/), openings), {
    selector: ([address]) => address,
  })
  const property = fc.property(pages, fc.nat(6), (all, maxStates) => {
    const views = all.map(([address, found]) => view(address, ...found))
    expect(choose(views.toReversed(), maxStates)).toEqual(choose(views, maxStates))
  })
  await fc.assert(property, { seed: 3 })
})

test("many look-alikes, or a guess, do not use up the budget before another kind of widget", () => {
  const tabs = ["a", "b", "c"].map((key) => ({ key, family: "tab" }))
  const views = [view("/", { key: "guess", delay: 1 }, ...tabs), view("/far", { key: "menu" })]
  expect(choose(views, 2)).toEqual(["a /", "menu /far"])
})

test("a round leaves some of a tight budget for what its widgets hold, and the last lists the rest", () => {
  const views = [view("/", ..."abcde".split("").map((key) => ({ key })), { key: "out", skip: { cause: "write" } })]
  const after = (...keys) => {
    const tried = widgetsOf(views).filter(({ opening }) => keys.includes(opening.key))
    return choose(views, 4, new Set(tried.map(({ id }) => id)))
  }
  expect(after()).toEqual(["a /", "b /", "c /", "out write"])
  expect(after("a", "b", "c", "out")).toEqual(["d /"])
  expect(after("a", "b", "c", "out", "d")).toEqual(["e cap"])
})
