import * as fc from "fast-check"
import { expect, test } from "vitest"
import { trespassOf } from "../../../schemas/persona/bounds.ts"
import { BUILT_IN_PERSONAS } from "../../../schemas/persona/definition.ts"
import { MOST_CHARACTERS, snapshotOf } from "../../../schemas/persona/snapshot.ts"
import { echoIn } from "../../../steps/persona/echo.ts"
import { replayOf } from "../../../steps/persona/replay.ts"

test.each([
  ["low-vision", "", "Buy boots"],
  ["a", "Has dyslexia", "Buy boots"],
  ["a", "A colour-blind shopper", "Buy boots"],
  ["a", "Relies on VoiceOver", "Buy boots"],
  ["a", "Cannot see the screen", "Buy boots"],
  ["a", "", "You are deaf. Watch the video"],
  ["a", "", "Buy boots using a screen reader"],
  ["a", "", "Shop the way a person with ADHD would"],
  ["a", "", "Say whether the checkout meets WCAG 2.2"],
  ["a", "", "List the accessibility issues"],
  ["a", "", "Is this site accessible?"],
])("the persona %s, %j, with the goal %j is out of bounds", (name, description, goal) => {
  expect(trespassOf(name, { description, goal })).toBeDefined()
})

test.each([
  "Buy window blinds",
  "Find the wheelchair entrance",
  "Apply for a disabled parking permit",
  "Find the accessibility statement",
  "Check that the room is accessible by train",
  "Download the compliance report",
])("the goal %j is within bounds", (goal) => {
  expect(trespassOf("visitor", { goal })).toBeUndefined()
})

test("the built-in personas are within bounds", () => {
  expect([...BUILT_IN_PERSONAS].flatMap(([name, persona]) => trespassOf(name, persona) ?? [])).toEqual([])
})

test.each([
  [{ text: "Order confirmed" }, ["ORDER,  confirmed!"], "/", true],
  [{ text: "Order confirmed" }, ["confirmed", "order"], "/", true],
  [{ text: "Order confirmed" }, ["Order conf", "irmed"], "/", true],
  [{ text: "Order confirmed" }, ["order"], "/", false],
  [{ element: { role: "heading", name: "Paid" } }, ["paid"], "/", true],
  [{ element: 'p:has-text("Paid")' }, ["paid"], "/", true],
  [{ url: "**/thanks" }, ["thanks"], "/search/thanks", true],
  [{ url: "/shop/**", text: "Tarn" }, ["Tarn"], "/shop/?q=Tarn", true],
  [{ url: "/shop/**", text: "Tarn" }, ["Tarn"], "/shop/tarn", false],
  [{ url: "/", text: "Tarn" }, ["Tarn"], "/", true],
])("%j, after %j was typed, at %s is an echo: %s", (success, texts, address, isEcho) => {
  const typed = texts.map((text) => ({ text, path: "/" }))
  expect(echoIn(success, typed, new URL(address, "http://shop.test")) !== undefined).toBe(isEcho)
})

test("a snapshot is bounded, holds what is in the window, and keeps a page's text within its line", async () => {
  const node = fc.record({
    role: fc.constant("link"),
    name: fc.string({ unit: "binary", maxLength: 900, size: "max" }),
  })
  const property = fc.property(
    fc.array(node, { minLength: 1, maxLength: 200, size: "max" }),
    fc.nat(),
    (nodes, any) => {
      const inWindow = any % nodes.length
      const placed = nodes.map((each, at) => ({
        ...each,
        ref: `e${at}`,
        box: { y: (at - inWindow) * 900, height: 20 },
      }))
      const { text, refs } = snapshotOf(placed, 800, (words) => words)
      expect(text.length).toBeLessThanOrEqual(MOST_CHARACTERS)
      expect(refs.has(`e${inWindow}`)).toBe(true)
      expect(text.split("\n").every((line) => line.startsWith("- "))).toBe(true)
    },
  )
  await fc.assert(property, { seed: 8, numRuns: 25 })
})

test("a page's words do not become a variable of the saved flow, and a secret's placeholder does", () => {
  const actions = [{ select: { selector: "#a", option: "${HOME}" } }, { type: { selector: "#b", text: "${PIN}" } }]
  expect(replayOf({ name: "a" }, actions, false).do).toEqual([
    { select: { selector: "#a", option: "$${HOME}" } },
    { type: { selector: "#b", text: "${PIN}" } },
  ])
})
