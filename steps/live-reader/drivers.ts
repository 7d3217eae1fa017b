import type * as Guidepup from "@guidepup/guidepup"
import { decodeXML } from "entities/decode"
import type { Direction } from "../../schemas/reading.ts"
import type { OutlineKind } from "../../schemas/vocabulary.ts"
import type { ReaderName } from "./readers.ts"

type Command = () => Promise<unknown>

/** One real reader's commands. Each but `start` and `stop` adds what is then said to the log of `speech`. */
export interface Driver {
  readonly speech: Pick<Guidepup.Orca, "spokenPhraseLog" | "clearSpokenPhraseLog">
  readonly start: Command
  readonly stop: Command
  /** Listens while something else acts on the page. */
  readonly capture: (act: Command) => Promise<unknown>
  /** Goes to where a reading that way begins, which already has the focus. */
  readonly toEdge: (direction: Direction) => Promise<unknown>
  readonly move: (direction: Direction) => Promise<unknown>
  readonly jump: (kind: OutlineKind, direction: Direction) => Promise<unknown>
  readonly activate: Command
}

/** By default only the first utterance is kept, which for Orca is a name without its role. */
const WHOLE = { capture: true }

const commonTo = (
  reader: Guidepup.Orca | Guidepup.NVDA | Guidepup.VoiceOver,
): Pick<Driver, "speech" | "start" | "stop" | "capture" | "activate"> => ({
  speech: reader,
  start: () => reader.start(WHOLE),
  stop: () => reader.stop(),
  capture: (act) => reader.capture(act),
  activate: () => reader.act(),
})

const JUMPS = { heading: "Heading", landmark: "Landmark", link: "Link", field: "FormField" } as const
const WAYS = { forward: "Next", backward: "Previous" } as const

/** They go into Guidepup's own profile, not the user's. */
const ORCA_SETTINGS = {
  // Each control has a phrase to itself.
  "caret-navigation/layout-mode": false,
  "structural-navigation/wraps": false,
  // At a field, Orca would say "Focus mode" in place of its name.
  "document/native-nav-triggers-focus-mode": false,
  "document/auto-sticky-focus-mode": false,
}

function orca({ unstable_orca: reader }: typeof Guidepup): Driver {
  const commands = reader.keyboardCommands
  return {
    ...commonTo(reader),
    speech: {
      // Orca speaks in SSML. Guidepup takes the tags out, but leaves "&amp;".
      spokenPhraseLog: async () => (await reader.spokenPhraseLog()).map((phrase) => decodeXML(phrase)),
      clearSpokenPhraseLog: () => reader.clearSpokenPhraseLog(),
    },
    start: () => reader.start({ ...WHOLE, settings: ORCA_SETTINGS }),
    toEdge: (direction) => reader.perform(direction === "forward" ? commands.StartOfFile : commands.EndOfFile),
    // Guidepup's `next` goes from sibling to sibling, and never into one.
    move: (direction) => reader.perform(commands[`${WAYS[direction]}Line`]),
    jump: (kind, direction) => reader.perform(commands[`${WAYS[direction]}${JUMPS[kind]}`]),
  }
}

function nvda({ nvda: reader }: typeof Guidepup): Driver {
  return {
    ...commonTo(reader),
    toEdge: (direction) => reader.press(direction === "forward" ? "Control+Home" : "Control+End"),
    move: (direction) => (direction === "forward" ? reader.next() : reader.previous()),
    jump: (kind, direction) => reader.perform(reader.keyboardCommands[`moveTo${WAYS[direction]}${JUMPS[kind]}`]),
  }
}

function voiceover({ voiceOver: reader }: typeof Guidepup): Driver {
  return {
    ...commonTo(reader),
    toEdge: () => reader.perform(reader.keyboardCommands.moveCursorToKeyboardFocus),
    move: (direction) => (direction === "forward" ? reader.next() : reader.previous()),
    jump(kind, direction) {
      const way = WAYS[direction]
      if (kind === "landmark") return reader.perform(reader.keyboardCommands[`moveTo${way}AutoWebSpot`])
      return reader.perform(reader.keyboardCommands[`find${way}${kind === "field" ? "Control" : JUMPS[kind]}`])
    },
  }
}

export const driverOf = async (name: ReaderName): Promise<Driver> =>
  ({ orca, nvda, voiceover })[name](await import("@guidepup/guidepup"))
