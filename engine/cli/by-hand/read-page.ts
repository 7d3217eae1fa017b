import path from "node:path"
import * as Effect from "effect/Effect"
import { EXIT } from "../../../schemas/exit-code.ts"
import type { View } from "../../../schemas/results.ts"
import { oneLine } from "../../../schemas/terminal-text.ts"
import { CurbcutError } from "../../errors.ts"
import { writeWhole } from "../../files.ts"
import { shortPath } from "../../paths.ts"
import { exitWith, print, printJson, tell } from "../terminal.ts"
import type { ViewChoices } from "../view-flags.ts"
import { Wiring } from "../wiring.ts"
import { openPage } from "./open.ts"
import { attempt, readView, type ReadChoices, type ViewRead } from "./read-view.ts"
import { pictureTypeOf } from "./screenshot.ts"
import { transcriptText } from "./transcript-text.ts"
import { checkVideo } from "./video.ts"

const labelOf = ({ url, device, state }: View): string => oneLine(`${url} (${device}, ${state})`)

/** Where there are several views, each has a file of its own. A state may be named after the page's text. */
function fileOf(asked: string, view: View, views: ReadonlyArray<View>): string {
  if (views.length === 1) return path.resolve(asked)
  const { dir, name, ext } = path.parse(asked)
  const words = `${view.device} ${view.state}`.toLowerCase().match(/[a-z\d]+/g) ?? []
  return path.resolve(dir, `${name}-${views.indexOf(view) + 1}-${words.join("-").slice(0, 60)}${ext}`)
}

const write = (file: string, bytes: Uint8Array): Effect.Effect<string, CurbcutError> =>
  attempt(() => writeWhole(file, bytes)).pipe(
    Effect.mapError(
      ({ message }) => new CurbcutError({ message: `Could not write ${file}: ${message}. Check the path.` }),
    ),
    Effect.as(file),
  )

function remarksOn(view: View, read: ViewRead | undefined, { find, max }: ReadChoices): Array<string> {
  if (!read) return [`${labelOf(view)} was not read. ${view.reason}`]
  return [
    ...(view.reason === undefined ? [] : [`${labelOf(view)} was read only in part. ${view.reason}`]),
    ...(read.isCut ? [`--max ${max} has left the rest out.`] : []),
    ...(find !== undefined && read.phrases.length === 0 ? [`No phrase of ${labelOf(view)} holds "${find}".`] : []),
    ...read.faults,
  ]
}

export const readPage = Effect.fnUntraced(function* (site: string, choices: ReadChoices & ViewChoices, json: boolean) {
  const { screenshot, record, live, direction, summary } = choices
  if (screenshot !== undefined) yield* attempt(() => pictureTypeOf(screenshot))
  if (record !== undefined) yield* attempt(() => checkVideo(record))
  const { readers } = yield* Wiring
  const reads = new Map<string, ViewRead>()
  const { views, gaps, status } = yield* openPage({ site, choices, live }, (seat) =>
    Effect.map(readView(seat, choices, readers), (read) => {
      reads.set(seat.view.id, read)
      return read.unread
    }),
  )

  const documents = []
  for (const view of views) {
    // Only the whole run can tell some walls.
    const read = view.status === "audited" || view.status === "partial" ? reads.get(view.id) : undefined
    const files = yield* Effect.forEach(read?.files ?? [], ([asked, bytes]) => write(fileOf(asked, view, views), bytes))
    const { url, finalUrl, title, device, state, reason, heard } = view
    documents.push({
      url,
      finalUrl,
      title,
      device,
      state,
      status: view.status,
      reason,
      heard,
      ...read,
      unread: undefined,
      files,
    })
    const heading = views.length > 1 ? `${view === views[0] ? "" : "\n"}# ${labelOf(view)}\n` : ""
    const text = read ? heading + transcriptText(read, view, summary) : ""
    if (!json && text !== "") yield* print(text)
    yield* Effect.forEach(
      [...remarksOn(view, read, choices), ...files.map((file) => `Wrote ${shortPath(file)}.`)],
      tell,
    )
  }
  yield* Effect.forEach(gaps, ({ message }) => tell(message))
  if (json) yield* printJson({ status, direction, views: documents, gaps })
  if (reads.values().some(({ faults }) => faults.length > 0)) yield* exitWith(EXIT.error)
  else if (status !== "complete") yield* exitWith(EXIT.incomplete)
})
