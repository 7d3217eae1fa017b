import type { Readers } from "../engine/cli/wiring.ts"

/** The screen readers of `read` and `repl`. Each loads when first used. */
export const readers: Readers = {
  virtual: async (context) => (await import("../steps/screen-reader/cursor.ts")).virtualReader(context),
  live: async (name, context) => (await import("../steps/live-reader/start.ts")).startLiveReader(name, context),
  async walkLive(reader, direction, maxPhrases) {
    const [{ walk }, { shortfallOf }, { options }] = await Promise.all([
      import("../steps/live-reader/walk.ts"),
      import("../steps/live-reader/findings.ts"),
      import("../steps/live-reader/options.ts"),
    ])
    const walked = await walk(reader, direction, { maxPhrases, maxRepeats: options.properties.maxRepeats.default })
    // The cap is the person's own.
    const shortfall = walked.end.by === "cap" ? undefined : shortfallOf(reader.name, direction, walked)
    return { stops: walked.spoken, unread: shortfall ? [shortfall] : [] }
  },
}
