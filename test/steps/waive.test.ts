import { expect, test } from "vitest"
import { NAMELESS, page, serve } from "../sites.ts"
import { project } from "./baseline/changes.ts"

const AXE = { axe: { rules: ["button-name"] } }
const button = (name) => NAMELESS.replace("nameless", name)
const noticesOf = ({ results }) => results.notices.filter(({ step }) => step === "waive").map(({ message }) => message)

test("a waiver covers its elements alone, through frames and shadow roots, and they stay in the results", async () => {
  const other = await serve({ "/map": page(button("zoom")) })
  const body = `<div data-vendor="chat">${button("chat")}</div>${button("own")}
    <iframe title="Map" src="${other.origin}/map"></iframe>
    <iframe title="Ad" class="ad" srcdoc='${button("close")}'></iframe>
    <x-player><template shadowrootmode="open">${button("play")}${button("mute")}</template></x-player>`
  const waive = [
    { element: "main > [data-vendor=chat]", reason: "chat" },
    { frame: `${other.origin}/**`, reason: "map" },
    { element: "iframe.ad", rule: ["button-name"], reason: "ad" },
    { element: "x-player >>> :host > .play", reason: "player" },
    { element: ".own", rule: "image-alt", reason: "another rule" },
    { element: ".own", device: "iphone", reason: "another device" },
    { element: "[[", reason: "no CSS" },
    { element: ".mute", expires: "2020-01-31", reason: "old" },
  ]
  const run = await project().run(await serve({ "/": page(body) }), [AXE, { waive }])
  const reasons = run.results.defects.map(({ occurrences, waiver }) => [
    occurrences[0].component.split(".").at(-1),
    waiver?.reason,
  ])
  expect(Object.fromEntries(reasons)).toEqual({
    chat: "chat",
    zoom: "map",
    close: "ad",
    play: "player",
    own: undefined,
    mute: undefined,
  })
  expect([run.code, run.results.gate.verdicts[0].defects.length]).toEqual([2, 2])
  expect(noticesOf(run)).toEqual([
    expect.stringContaining('"another rule" matches nothing'),
    expect.stringContaining('"another device" matches nothing'),
    expect.stringMatching(/"no CSS" matches nothing.*valid CSS/),
    expect.stringContaining('"old" expired after 2020-01-31'),
  ])
})

test("a waived view keeps its status and does not cause exit 3, which a waiver for a rule cannot do", async () => {
  const site = await serve({ "/": page(), "/down": { status: 500 } })
  const { run } = project()
  const steps = (waiver) => [
    { pages: ["/", "/down"] },
    AXE,
    { waive: [{ page: "/down", reason: "Moving", ...waiver }] },
  ]
  const waived = await run(site, steps({ expires: "2999-12-31" }))
  expect([waived.code, waived.results.status]).toEqual([0, "complete"])
  expect(waived.view("/down")).toMatchObject({ status: "failed", waiver: { reason: "Moving", expires: "2999-12-31" } })
  expect((await run(site, steps({ rule: "button-name" }))).code).toBe(3)
})

test("what is waived is neither accepted by an update nor called fixed, whatever the order of the judges", async () => {
  const { run, entries } = project()
  await run(await serve({ "/": page(button("old")) }), [AXE, { baseline: "known.json" }], "--update-baseline")
  const steps = [AXE, "gate", { baseline: "known.json" }, { waive: [{ rule: "button-name", reason: "Soon" }] }]
  const { code, results } = await run(
    await serve({ "/": page(button("old") + button("fresh")) }),
    steps,
    "--update-baseline",
  )
  expect([code, results.baseline.fixed]).toEqual([0, []])
  expect(entries().map(({ component }) => component)).toEqual(["button.old"])
})

test.each([
  [{ reason: "All" }, /would cover everything/],
  [{ rule: "button-name" }, /needs reason/],
  [{ rule: "button-name", reason: "Why", expires: "2031-02-30" }, /no such day/],
])("the waiver %j is refused", async (waiver, message) => {
  const { code, stderr } = await project().run(await serve({}), [AXE, { waive: [waiver] }])
  expect(code).toBe(1)
  expect(stderr).toMatch(message)
})
