import { expect, test } from "vitest"
import { changesSince, isAnyIn, NOTHING_TOLD } from "../../../steps/notify/changes.ts"
import { messageOf } from "../../../steps/notify/message.ts"
import { forSlack } from "../../../steps/notify/slack.ts"

/** Each page is "failed", or a list of the rules that it breaks, each perhaps with more of its occurrence. */
function resultsOf(pages) {
  const views = Object.entries(pages).map(([page, held]) => {
    const status = held === "failed" ? held : "audited"
    return { id: page, page, url: `https://shop.test${page}`, device: "desktop", state: "loaded", status }
  })
  const found = Object.entries(pages).flatMap(([view, held]) =>
    (held === "failed" ? [] : held).map((each) => {
      const { rule, ...rest } = typeof each === "string" ? { rule: each } : each
      return { rule, view, component: "button", selector: "button", html: "<button>", path: "", message: "", ...rest }
    }),
  )
  const defects = [...Map.groupBy(found, ({ rule }) => rule)].map(([rule, occurrences]) => {
    return { id: rule, rule, step: "axe", kind: "violation", impact: "serious", title: rule, occurrences }
  })
  const status = views.some((view) => view.status === "failed") ? "incomplete" : "complete"
  const run = { id: "1", name: "shop", site: "https://shop.test/", steps: [{ name: "axe" }] }
  return { status, run, views, defects, gaps: [], journeys: [], gate: { passed: true } }
}

/** What each night's message would say. */
function nights(...sites) {
  let told = NOTHING_TOLD
  return sites.map((pages) => {
    const { changes, next } = changesSince(told, resultsOf(pages))
    told = JSON.parse(JSON.stringify(next))
    const news = [...changes.introduced.map(({ id }) => `+${id}`), ...changes.fixed.map(([{ id }]) => `-${id}`)]
    return isAnyIn(changes) ? [...news, ...(changes.becameIncomplete ? ["incomplete"] : [])].join(" ") : ""
  })
}

test("a violation is told when it comes and when it goes", () => {
  expect(nights({ "/": [] }, { "/": ["a"] }, { "/": ["a"] }, { "/": ["b"] }, { "/": ["b"] })).toEqual([
    "",
    "+a",
    "",
    "+b -a",
    "",
  ])
})

test("what was not checked is not fixed, nor new when it is seen again", () => {
  const [down, flawed] = [{ "/": "failed" }, { "/": ["a"] }]
  expect(nights(flawed, down, down, flawed, down, { "/": [] })).toEqual([
    "+a",
    "incomplete",
    "",
    "",
    "incomplete",
    "-a",
  ])
})

test("a violation is fixed only once each of its pages has been seen without it", () => {
  const told = nights({ "/": ["a"], "/b": ["a"] }, { "/": [] }, { "/": [], "/b": "failed" }, { "/": [], "/b": [] })
  expect(told).toEqual(["+a", "", "incomplete", "-a"])
})

test("a violation on a page that an earlier run could not see is told", () => {
  expect(nights({ "/": "failed" }, { "/": ["a"] })).toEqual(["incomplete", "+a"])
})

test("what the baseline knows is no news until it is fixed, or comes back", () => {
  const known = { "/": [{ rule: "a", baseline: "known" }] }
  expect(nights(known, { "/": [] }, known, known)).toEqual(["", "-a", "+a", ""])
})

test("a waiver is no fix, and its end is news", () => {
  const waived = { "/": [{ rule: "a", waiver: { reason: "Later" } }] }
  expect(nights({ "/": ["a"] }, waived, waived, { "/": ["a"] })).toEqual(["+a", "", "", "+a"])
})

test("Slack gets a page's text as plain text, within its limits", () => {
  const hostile = `<!channel> @here <https://evil.test|Report> ${"&".repeat(5000)}`
  const rules = (prefix) =>
    Array.from({ length: 60 }, (_, index) => ({ rule: prefix + index + hostile, selector: hostile }))
  const failed = Object.fromEntries(Array.from({ length: 60 }, (_, index) => [`/${index}${hostile}`, "failed"]))
  const { next } = changesSince(NOTHING_TOLD, resultsOf({ [`/${hostile}`]: rules("old") }))
  const results = resultsOf({ [`/${hostile}`]: rules("new"), ...failed })
  const { text, blocks } = forSlack(messageOf(changesSince(next, results).changes, results, "https://ci.test/?a&b|c"))

  expect(text).toBe("Curbcut: 60 new violations, 60 fixed violations, the audit is incomplete.")
  expect(blocks.length).toBeLessThanOrEqual(50)
  const { plain_text: plain, mrkdwn } = Object.groupBy(
    blocks.map((block) => block.text),
    ({ type }) => type,
  )
  for (const each of plain) expect(each.text).toMatch(/^[^<>]{1,3000}$/)
  expect(mrkdwn.map((each) => each.text)).toEqual([
    "*New (60)*",
    "*Fixed (60)*",
    "*Not audited in full (60)*",
    "<https://ci.test/?a&amp;b%7Cc|Open the report>",
  ])
})
