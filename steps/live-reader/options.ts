import type { OptionsOf } from "../../schemas/options.ts"

export const options = {
  type: "object",
  properties: {
    reader: {
      enum: ["voiceover", "nvda", "orca"],
      description: "By default, the platform's: VoiceOver on macOS, NVDA on Windows, Orca on Linux.",
    },
    direction: {
      enum: ["forward", "backward", "both"],
      default: "forward",
      description: "With both, the transcript is that of the forward reading.",
    },
    maxPhrases: {
      type: "integer",
      minimum: 1,
      maximum: 10_000,
      default: 300,
      description: "The most phrases to read in each direction. A view with more is partial.",
    },
    maxRepeats: {
      type: "integer",
      minimum: 2,
      default: 20,
      description: "How many phrases in a row may repeat earlier ones before that is reported as a trap.",
    },
  },
  additionalProperties: false,
} as const

export type Options = OptionsOf<typeof options>
