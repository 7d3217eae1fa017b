import * as Effect from "effect/Effect"
import { defineCommand } from "../command.ts"
import { argument, json, textFlag } from "../flags.ts"
import { viewInputs } from "../view-flags.ts"

const { session, chromeProfile, localStorage, sessionStorage, userAgent } = viewInputs

export const repl = defineCommand({
  name: "repl",
  description: "Go through pages by hand, as with a screen reader",
  inputs: {
    site: argument("page", "An address or an HTML file to open first", ""),
    session,
    chromeProfile,
    localStorage,
    sessionStorage,
    device: textFlag("device", "NAME", "desktop, iphone, android, or a preset of Playwright's"),
    userAgent,
    json,
  },
  examples: {
    "curbcut repl localhost:3000": 'Then "next", "next heading", "activate" or "help"',
    "curbcut repl localhost:3000 < checkout.txt": "Take the commands from a file, and stop at one that fails",
  },
  run: Effect.fnUntraced(function* ({ site, device, ...inputs }) {
    const { converse } = yield* Effect.promise(() => import("../by-hand/repl-loop.ts"))
    yield* converse(site || undefined, { ...inputs, device: device === undefined ? [] : [device] }, inputs.json)
  }),
})
