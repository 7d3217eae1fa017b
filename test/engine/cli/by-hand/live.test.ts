import * as Effect from "effect/Effect"
import { expect, test } from "vitest"
import { Desk } from "../../../../engine/cli/by-hand/desk.ts"
import { openPage } from "../../../../engine/cli/by-hand/open.ts"
import { readView } from "../../../../engine/cli/by-hand/read-view.ts"
import { parse } from "../../../../engine/cli/by-hand/repl-commands.ts"
import { servicesOf } from "../../../../engine/cli/by-hand/sitting.ts"
import { Wiring } from "../../../../engine/cli/wiring.ts"
import { builtIns } from "../../../../entry/built-ins.ts"
import { readers } from "../../../../entry/readers.ts"
import { page, serve } from "../../../sites.ts"

/** A stand-in for a real reader, which says what `phrases` gives for each direction and place, and needs no window. */
function standIn(phrases) {
  const events = []
  const step = { name: "live-reader", kind: "check", version: 1, description: "", run: () => ({ findings: [] }) }
  const setUp = () => void events.push("set up")
  async function live(_, { page: shown }) {
    let at = 0
    const move = async (direction) => phrases(direction, at++)
    events.push(`started at ${new URL(shown.url()).pathname}`)
    await shown.evaluate(() => document.querySelector("input")?.focus())
    return {
      name: "Stand-in",
      move,
      begin: (direction) => ((at = 0), move(direction)),
      type: async (text) => [`typed ${text}`],
      stop: async () => void events.push("stopped"),
    }
  }
  const steps = builtIns.steps.map((each) => (each.name === step.name ? { ...step, setUp } : each))
  const wiring = { builtIns: Effect.succeed({ ...builtIns, steps }), readers: { ...readers, live } }
  const run = (effect) => Effect.runPromise(Effect.provideService(Effect.scoped(effect), Wiring, wiring))
  return { events, run, readers: wiring.readers }
}

test("a real reader's reading ends at a trap, tells what one direction missed, and the reader is stopped", async () => {
  const site = await serve({ "/": page() })
  const backward = [{ text: "Footer" }, { text: "Menu" }]
  const reader = standIn((direction, at) => (direction === "forward" ? { text: "Menu" } : backward[at]))
  let read
  const attendant = (seat) =>
    Effect.map(readView(seat, { direction: "both", live: {} }, reader.readers), (each) => (read = each).unread)
  const { views } = await reader.run(openPage({ site: site.origin, choices: {}, live: {} }, attendant))
  expect(read).toMatchObject({ phrases: [{ text: "Menu" }], onlyForward: [], onlyBackward: ["Footer"] })
  expect(views).toMatchObject([{ status: "partial", reason: expect.stringContaining("loop") }])
  expect(reader.events).toEqual(["set up", "started at /", "stopped"])
})

test("the repl starts a real reader on the page that it is at, keeps a password from it, and stops it", async () => {
  const site = await serve({ "/": page(), "/key": page('<input type="password" aria-label="Key">') })
  const reader = standIn((_, at) => ({ text: `Line ${at}` }))
  const commands = [
    `open ${site.origin}`,
    "open /key",
    "reader start",
    "next",
    "type open-sesame",
    "reader stop",
    "n field",
  ]
  async function converse(services) {
    const desk = new Desk({}, services, { show() {}, warn() {} })
    for (const { command, rest } of commands.map(parse)) await command.run(desk, rest)
    await desk.close()
    return desk.log
  }
  const log = await reader.run(Effect.flatMap(servicesOf, (services) => Effect.promise(() => converse(services))))
  expect(log.slice(2)).toEqual(["Line 0", "Line 1", "typed ${SECRET}", "textbox, Key, password"])
  expect(reader.events).toEqual(["set up", "started at /key", "stopped"])
})
