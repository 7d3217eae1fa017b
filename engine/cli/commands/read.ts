import * as Effect from "effect/Effect"
import { CurbcutError } from "../../errors.ts"
import { defineCommand, type Inputs } from "../command.ts"
import { argument, choiceFlag, countFlag, json, textFlag, toggle } from "../flags.ts"
import { faultOfViews, viewInputs } from "../view-flags.ts"

const inputs = {
  site: argument("page", "An address or an HTML file"),
  summary: toggle("summary", "Print the outline: headings, landmarks, links and form fields"),
  find: textFlag("find", "TEXT", "Print only the phrases that hold this, in any letter case"),
  max: countFlag("max", "The most phrases to print"),
  direction: choiceFlag("direction", ["forward", "backward", "both"], "With both, also list what only one way meets"),
  screenshot: textFlag("screenshot", "FILE", "Save a picture of the page, as .png or .jpg"),
  element: textFlag("element", "SELECTOR", "What --screenshot shows, in place of the page"),
  record: textFlag("record", "FILE", "Save a captioned video of the phrases, as .mp4 or .webm. Needs ffmpeg"),
  live: toggle("live", "Read with this machine's real screen reader"),
  reader: textFlag("reader", "NAME", "Which real one: voiceover, nvda or orca. Implies --live"),
  keepOpen: toggle("keep-open", "With --live, leave the page and the reader open until Enter"),
  ...viewInputs,
  json,
}

function faultOf(given: Inputs<typeof inputs>): string | undefined {
  const { element, screenshot, live, reader, summary, record, keepOpen } = given
  if (element !== undefined && screenshot === undefined) return "--element needs --screenshot, which names the file."
  if (keepOpen && !live && reader === undefined) return "--keep-open needs --live, since only then is there a window."
  if ((live || reader !== undefined) && (summary || record !== undefined))
    return "A real screen reader does not tell which element it is on, so --summary and --record cannot go with --live."
  return faultOfViews(given)
}

export const read = defineCommand({
  name: "read",
  description: "Print what a screen reader says of a page",
  inputs,
  examples: {
    "curbcut read example.com": "The whole page, a phrase to a line",
    "curbcut read index.html --summary": "Its headings, landmarks, links and form fields",
    "curbcut read localhost:3000 --open '#menu' --find link": "The links, with the menu shut and open",
    "curbcut read example.com --max 40 --record tour.mp4": "A video of the first 40 phrases",
  },
  run: Effect.fnUntraced(function* (given) {
    const message = faultOf(given)
    if (message !== undefined) return yield* new CurbcutError({ message })
    const { readPage } = yield* Effect.promise(() => import("../by-hand/read-page.ts"))
    const live = given.live || given.reader !== undefined ? { name: given.reader } : undefined
    yield* readPage(given.site, { ...given, direction: given.direction ?? "forward", live }, given.json)
  }),
})
