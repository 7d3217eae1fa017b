import { createInterface } from "node:readline"
import * as Effect from "effect/Effect"
import type { Spoken } from "../../../schemas/reader.ts"
import type { Direction, Walk } from "../../../schemas/reading.ts"
import type { OutlineEntry } from "../../../schemas/results.ts"
import { CurbcutError, messageOf } from "../../errors.ts"
import type { Seat } from "../../visit/seat.ts"
import { tell } from "../terminal.ts"
import type { Readers } from "../wiring.ts"
import { temporaryFolder, type Live } from "./open.ts"
import { holds, metOnlyIn, readThrough } from "./reading.ts"
import { screenshotOf } from "./screenshot.ts"
import { videoOf } from "./video.ts"

export interface ReadChoices {
  readonly direction: Direction | "both"
  readonly summary: boolean
  readonly find: string | undefined
  readonly max: number | undefined
  readonly screenshot: string | undefined
  readonly element: string | undefined
  readonly record: string | undefined
  readonly live: Live | undefined
  readonly keepOpen: boolean
}

/** `at` is its place in the reading, from 0. */
export type Line = Pick<OutlineEntry, "at"> & Partial<OutlineEntry> & { readonly text: string }

/** What was read in one view, without its secrets. */
export interface ViewRead {
  readonly reader: string
  readonly phrases: ReadonlyArray<Line>
  /** `--max` has left some out. */
  readonly isCut: boolean
  readonly onlyForward?: ReadonlyArray<string>
  readonly onlyBackward?: ReadonlyArray<string>
  /** What could not be read, each as a sentence. */
  readonly unread: ReadonlyArray<string>
  /** By the name that was asked for. */
  readonly files: ReadonlyMap<string, Uint8Array>
  /** Why a file could not be made, each as a sentence. */
  readonly faults: ReadonlyArray<string>
}

interface Walker {
  readonly name: string
  walk(direction: Direction, most: number): Promise<Walk<Spoken>>
}

export const attempt = <A>(act: () => A | Promise<A>): Effect.Effect<A, CurbcutError> =>
  Effect.tryPromise({
    try: async () => act(),
    catch: (cause) => new CurbcutError({ message: messageOf(cause), cause }),
  })

async function readWith(walker: Walker, seat: Seat, choices: ReadChoices, folder: string): Promise<ViewRead> {
  const { direction, summary, find, max = Infinity, screenshot, element, record } = choices
  const redact = (text: string): string => seat.tab.secrets.redact(text)
  // A real reader takes a second for each phrase, so the reading goes no further than it must.
  const most = summary || find !== undefined || direction === "both" ? Infinity : max + 1
  const { stops: all, unread } = await walker.walk(direction === "backward" ? "backward" : "forward", most)
  const back = direction === "both" ? await walker.walk("backward", most) : undefined
  const wanted = all
    .map((spoken, at) => ({ ...spoken, at, text: redact(spoken.text) }))
    .filter(({ kind, text }) => (!summary || kind) && (find === undefined || holds(text, find)))
  const shown = wanted.slice(0, max)

  const files = new Map<string, Uint8Array>()
  const faults: Array<string> = []
  const keep = (file: string, making: Promise<Uint8Array>): Promise<unknown> =>
    making.then(
      (bytes) => files.set(file, bytes),
      (error: unknown) => faults.push(redact(messageOf(error))),
    )
  if (screenshot !== undefined)
    await keep(
      screenshot,
      seat.within(() => screenshotOf(seat, screenshot, element)),
    )
  if (record !== undefined) await keep(record, videoOf(seat, shown, record, folder))

  const textsOf = (phrases: ReadonlyArray<Spoken>): Array<string> => phrases.map(({ text }) => redact(text))
  return {
    reader: walker.name,
    phrases: shown.map(({ at, text, kind, role, name, level }) => ({
      at,
      text,
      kind,
      role,
      name: name && redact(name),
      level,
    })),
    isCut: wanted.length > shown.length,
    ...(back && {
      onlyForward: textsOf(metOnlyIn(all, back.stops)),
      onlyBackward: textsOf(metOnlyIn(back.stops, all)),
    }),
    unread: [...unread, ...(back?.unread ?? [])],
    files,
    faults,
  }
}

const startWalker = Effect.fnUntraced(function* (seat: Seat, live: Live | undefined, readers: Readers) {
  if (!live) {
    const virtual = yield* attempt(() => readers.virtual(seat))
    return { name: virtual.name, walk: (...way) => seat.within(() => readThrough(virtual, ...way)) } satisfies Walker
  }
  const real = yield* Effect.acquireRelease(
    attempt(() => readers.live(live.name, { page: seat.tab.lend(), signal: seat.signal })),
    (started) => Effect.ignore(attempt(() => started.stop())),
    { interruptible: true },
  )
  const timed = {
    name: real.name,
    begin: (direction: Direction) => seat.within(() => real.begin(direction)),
    move: (direction: Direction) => seat.within(() => real.move(direction)),
  }
  return { name: real.name, walk: (...way) => readers.walkLive(timed, ...way) } satisfies Walker
})

/** The end of the input counts too, or a command without a terminal would wait for ever. */
const enterPressed = Effect.callback<void>((resume) => {
  if (process.stdin.readableEnded) return resume(Effect.void)
  const lines = createInterface({ input: process.stdin, terminal: false })
  lines.once("line", () => lines.close()).once("close", () => resume(Effect.void))
})

export const readView = Effect.fnUntraced(function* (seat: Seat, choices: ReadChoices, readers: Readers) {
  // A page that refreshes or moves on by itself must hold still while it is read.
  const { mayLoad } = seat.tab
  seat.tab.mayLoad = () => false
  const walker = yield* startWalker(seat, choices.live, readers)
  const folder = yield* temporaryFolder
  const read = yield* attempt(() => readWith(walker, seat, choices, folder))
  if (choices.keepOpen) {
    seat.tab.mayLoad = mayLoad
    yield* tell(`The page and ${walker.name} stay open. Press Enter here to close them and print what was read.`)
    yield* enterPressed
  }
  return read
})
