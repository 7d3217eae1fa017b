import * as fc from "fast-check"
import { expect, test } from "vitest"
import { progressBar } from "../../../engine/cli/progress.ts"
import { oneLine, printable } from "../../../schemas/terminal-text.ts"

test("the bar shows the share done, the trouble and the page", () => {
  expect(progressBar({ done: 10, total: 40, troubled: 1, url: "http://localhost/a?b" }, 80)).toBe(
    "█████░░░░░░░░░░░░░░░ 10 of 40 visits, 1 failed or partial  /a?b",
  )
})

test("the bar is one line that fits, whatever the address", async () => {
  const url = fc.string({ unit: "binary-ascii" }).map((text) => `http://localhost/${text}`)
  const progress = fc.record({ done: fc.nat(), total: fc.nat(), troubled: fc.nat(), url })
  const fits = fc.property(progress, fc.integer({ min: 1, max: 200 }), (now, columns) => {
    const bar = progressBar(now, columns)
    expect(bar.length).toBeLessThan(columns)
    expect(bar).not.toMatch(/\p{Control}/u)
  })
  await fc.assert(fits, { seed: 1 })
})

test("a page's text can drive neither a terminal nor a CI system", () => {
  expect(oneLine("a\r\n\u001B[2Jb\u202Ec")).toBe("a b\uFFFDc")
  expect(printable("a\n  ::error::b ##vso[c] d::e")).toBe("a\n  : :error::b ## vso[c] d::e")
})
