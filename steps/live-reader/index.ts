import library from "@guidepup/guidepup/package.json" with { type: "json" }
import type { CheckStep } from "../../schemas/step.ts"
import { RULES } from "./findings.ts"
import { options, type Options } from "./options.ts"
import { READERS } from "./readers.ts"

/** In milliseconds. VoiceOver is the slowest to start, and is listened to for as long as it speaks. */
const TIME_TO_START = 90_000
const TIME_A_PHRASE = 10_000

const liveReader: CheckStep<Options> = {
  name: "live-reader",
  kind: "check",
  version: 1,
  description: "Reads each view with a real screen reader, and reports empty announcements and traps for review.",
  example: "- live-reader: { direction: both, maxPhrases: 100 }",
  options,
  shorthand: "reader",
  disturbs: true,
  describe: ({ reader }) =>
    `Read each view with ${reader ? READERS[reader].title : "this platform's screen reader"}, in a window, one at a time.`,
  rules: () => RULES,
  power: "program",
  needs: ({ direction, maxPhrases }) => ({
    window: true,
    isAlone: true,
    extraTime: TIME_TO_START + (direction === "both" ? 2 : 1) * maxPhrases * TIME_A_PHRASE,
  }),
  setUp: async ({ reader }, context) => (await import("./start.ts")).setUpLiveReader(reader, context),
  async run(given, context) {
    const [{ startLiveReader }, { following, readView }] = await Promise.all([
      import("./start.ts"),
      import("./read.ts"),
    ])
    // It runs for this check alone, so it does not speak a login or get in the way of an action.
    const reader = await startLiveReader(given.reader, context)
    try {
      return { ...(await readView(following(reader, context), given)), versions: { guidepup: library.version } }
    } finally {
      await reader.stop()
    }
  },
}

export default liveReader
