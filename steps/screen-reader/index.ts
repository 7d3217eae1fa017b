import library from "@guidepup/virtual-screen-reader/package.json" with { type: "json" }
import { outlineOf } from "../../schemas/reading.ts"
import type { CheckStep } from "../../schemas/step.ts"
import { options, type Options } from "./options.ts"
import { verify } from "./verify.ts"

const screenReader: CheckStep<Options> = {
  name: "screen-reader",
  kind: "check",
  version: 1,
  description:
    "Reads each view as a screen reader would, tells what is heard at each finding, and listens during states and flows.",
  example: `- screen-reader:
    expect:
      - { state: added, heard: 1 item added }
    snapshots: { gate: true, masks: ['\\d+ in stock'] }`,
  options,
  describe: ({ expect, snapshots }) =>
    [
      "Read each view as a screen reader would.",
      ...(expect?.length ? ["Fail unless what is expected is said."] : []),
      ...(snapshots ? [`Compare the transcripts with the files in ${snapshots.folder}.`] : []),
    ].join(" "),
  verify,
  opens: ({ snapshots }) => (snapshots ? [snapshots.folder] : []),
  reuse: () => ({ on: "any-page" }),
  keepsTranscripts: ({ snapshots }) => snapshots !== undefined,
  async run(_, { frame }) {
    const { readPhrases } = await import("./walk.ts")
    const { stops, unread } = await readPhrases(frame)
    return {
      findings: [],
      unchecked: unread,
      transcript: stops.map(({ text }) => text),
      outline: outlineOf(stops),
      versions: { "virtual-screen-reader": library.version },
    }
  },
  announce: async (_, context) => (await import("./announce.ts")).announce(context),
  listen: async () => (await import("./listen.ts")).listen(),
  judge: async (given, context) => (await import("./judge.ts")).judge(given, context),
}

export default screenReader
