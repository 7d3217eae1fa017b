import type { OptionsOf } from "../../schemas/options.ts"

const name = { type: "string", minLength: 1 } as const
const names = { type: "array", items: name, minItems: 1 } as const
const phrase = { type: "string", pattern: "\\S" } as const
const phrases = { anyOf: [phrase, { type: "array", items: phrase, minItems: 1 }] } as const

const expectation = {
  type: "object",
  properties: {
    state: { ...name, description: "The state that it is about. With neither this nor `flow`, the pages as loaded." },
    flow: { ...name, description: "The flow that it is about." },
    stage: { ...name, description: "The stage of that flow." },
    pages: { ...names, description: "Only on the pages that match these patterns." },
    devices: { ...names, description: "Only on these devices." },
    users: { ...names, description: "Only as these users." },
    heard: { ...phrases, description: "Words that the actions must cause to be announced." },
    notHeard: { ...phrases, description: "Words that they must not." },
    read: { ...phrases, description: "Words that a phrase of the transcript must hold." },
    notRead: { ...phrases, description: "Words that none may." },
  },
  additionalProperties: false,
} as const

const snapshots = {
  type: "object",
  description: "Compare each view's transcript with a committed text file. `run --update-transcripts` writes them.",
  properties: {
    folder: { ...name, default: "transcripts", description: "Where the files are, relative to the recipe." },
    pages: { ...names, description: "Only the pages that match these patterns." },
    masks: { ...names, description: "Regular expressions for text that varies from run to run." },
    gate: { type: "boolean", default: false, description: "Fail the run if a transcript differs or has no file." },
  },
  additionalProperties: false,
} as const

export const options = {
  type: "object",
  properties: {
    expect: { type: "array", items: expectation, description: "What must be said, or not said, for the gate to pass." },
    snapshots,
  },
  additionalProperties: false,
} as const

export type Options = OptionsOf<typeof options>
export type Expectation = OptionsOf<typeof expectation>
export type SnapshotOptions = OptionsOf<typeof snapshots>
