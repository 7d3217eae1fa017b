import * as Effect from "effect/Effect"
import * as z from "zod"
import { ifUntrusted, pageOf, unallowedIn, untrusted } from "../../../schemas/answer.ts"
import type { View } from "../../../schemas/results.ts"
import { LOADED } from "../../../schemas/vocabulary.ts"
import { openPage, pageRun } from "../../cli/by-hand/open.ts"
import { readView, type ReadChoices, type ViewRead } from "../../cli/by-hand/read-view.ts"
import { lineOf } from "../../cli/by-hand/transcript-text.ts"
import { Wiring } from "../../cli/wiring.ts"
import { checkTarget } from "../audit.ts"
import { actions, defineTool, paging, session, target, text, type Tool } from "../tool.ts"

const PHRASES_A_PAGE = 150

const JUST_READ = {
  direction: "forward",
  max: undefined,
  screenshot: undefined,
  element: undefined,
  record: undefined,
  live: undefined,
  keepOpen: false,
} satisfies Partial<ReadChoices>

function standingOf(view: View | undefined, read: ViewRead | undefined): Record<string, unknown> {
  if (!read) return { status: "failed", summary: "The page was not read.", reason: ifUntrusted(view?.reason) }
  if (view?.status === "audited") return { status: "complete", summary: "The whole page was read." }
  return { status: "incomplete", summary: "The page was read only in part.", reason: ifUntrusted(view?.reason) }
}

export const read: Tool = defineTool({
  name: "read",
  title: "Read a page as a screen reader does",
  description:
    "Gives what a virtual screen reader says of one page, phrase by phrase. With actions, it reads the page as they leave it, and gives what was announced on the way. It judges nothing: use scan for defects.",
  isReadOnly: false,
  input: {
    target,
    device: text("desktop (the default), iphone, android or a Playwright preset.").optional(),
    actions,
    outline: z.boolean().optional().describe("Only the headings, landmarks, links and form fields."),
    find: text("Only the phrases that hold this, in any letter case.").optional(),
    session,
    ...paging,
  },
  run: Effect.fnUntraced(function* (input, { limits, inTurn, onProgress }) {
    const { readers } = yield* Wiring
    yield* checkTarget(input.target, limits)
    const choices = { session: input.session, actions: input.actions, device: [input.device ?? []].flat() }
    const opening = { site: input.target, choices }
    const { source, builtIns } = yield* pageRun(opening)
    const recipe = yield* limits.admitInline(source, builtIns)

    const isWanted = ({ state }: Pick<View, "state">): boolean => (state === LOADED) === !input.actions?.length
    const reads = new Map<string, ViewRead>()
    const reading = { ...JUST_READ, summary: input.outline ?? false, find: input.find }
    const attendant: Parameters<typeof openPage>[1] = Effect.fnUntraced(function* (seat) {
      if (!isWanted(seat.view)) return []
      const each = yield* readView(seat, reading, readers)
      reads.set(seat.view.id, each)
      return each.unread
    })
    const results = yield* inTurn(openPage(opening, attendant, { recipe, mayReach: limits.mayReach, onProgress }))

    const view = results.views.find(isWanted) ?? results.views[0]
    // Only the whole run can tell some walls.
    const found = view?.status === "audited" || view?.status === "partial" ? reads.get(view.id) : undefined
    const page = { offset: input.offset, limit: input.limit ?? PHRASES_A_PAGE }
    return {
      body: {
        ...standingOf(view, found),
        blocked: unallowedIn(results),
        title: ifUntrusted(view?.title),
        heard: view?.heard?.length ? pageOf(view.heard, { limit: PHRASES_A_PAGE }, untrusted) : undefined,
        phrases: found && pageOf(found.phrases, page, (phrase) => untrusted(lineOf(phrase.text), 1000)),
      },
    }
  }),
})
