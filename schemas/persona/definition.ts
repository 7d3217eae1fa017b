import { deviceSchema, networkSchema, type DeviceMap } from "../device/options.ts"
import { successSchema, type Condition } from "../condition.ts"
import { targetSchema, type Target } from "../target.ts"

// What a persona is. A file in personas/ and the `persona` step take the same fields.

export const PERSONA_VERSION = 1
export const PERSONA_FOLDER = "personas"
export const DEFAULT_MAX_STEPS = 25
export const INPUT_MODES = ["pointer", "keyboard"] as const

const text = (maxLength: number) => ({ type: "string", minLength: 1, maxLength }) as const

export const personaProperties = {
  description: { ...text(1000), description: "Who is visiting: what they know, and what they care about." },
  goal: { ...text(1000), description: "What they set out to do, in plain words." },
  url: { ...text(2000), description: "Where it starts. The default is the site's own address." },
  success: {
    ...successSchema,
    description:
      "What the browser must show, and must not have shown at the start. The model is not told. Without it, the best outcome is `unverified`.",
  },
  device: deviceSchema,
  network: networkSchema,
  input: {
    type: "string",
    enum: INPUT_MODES,
    description:
      "`pointer`, the default, is the device's mouse or touch screen. `keyboard` can only press keys and type.",
  },
  maxSteps: {
    type: "integer",
    minimum: 1,
    maximum: 200,
    description: `The most steps, each of which is one call of the model. The default is ${DEFAULT_MAX_STEPS}.`,
  },
  writes: { type: "boolean", description: "Lets it change data. Without it, only GET and HEAD requests are sent." },
  secrets: {
    type: "object",
    description: "What it may type and the model may not see, by name. A bare value is for password fields alone.",
    propertyNames: { pattern: "^[A-Za-z_]\\w*$" },
    additionalProperties: {
      anyOf: [
        text(1000),
        {
          type: "object",
          properties: { value: text(1000), into: { ...targetSchema, description: "The one field that takes it." } },
          required: ["value", "into"],
          additionalProperties: false,
        },
      ],
    },
  },
} as const

export const personaFileSchema = {
  title: `Curbcut persona, version ${PERSONA_VERSION}`,
  description: "A visitor with a goal, for a model to play. The file's name is the persona's.",
  type: "object",
  properties: {
    version: { type: "integer", enum: [PERSONA_VERSION], description: "The version of this format." },
    ...personaProperties,
  },
  required: ["version", "goal"],
  additionalProperties: false,
} as const

export interface Persona {
  readonly description?: string
  readonly goal: string
  readonly url?: string
  readonly success?: Condition
  readonly device?: string | DeviceMap
  readonly network?: DeviceMap["network"]
  readonly input?: (typeof INPUT_MODES)[number]
  readonly maxSteps?: number
  readonly writes?: boolean
  readonly secrets?: Readonly<Record<string, string | { readonly value: string; readonly into: Target }>>
}

/** Their goals suit any site. A recipe gives them its own. */
export const BUILT_IN_PERSONAS: ReadonlyMap<string, Persona> = new Map<string, Persona>([
  [
    "first-visit",
    {
      description: "A first-time visitor, who knows neither this site nor its jargon.",
      goal: "Find out what this site offers, what it costs, and how to get started.",
    },
  ],
  [
    "slow-phone",
    {
      description: "A visitor on a phone with a slow connection, who minds every page that has to load.",
      goal: "Get to the main thing that this site offers, in as few steps as you can.",
      device: "android",
      network: "slow-3g",
    },
  ],
  [
    "keyboard-only",
    {
      goal: "Open a page from the main navigation, and operate its main control.",
      input: "keyboard",
      maxSteps: 40,
    },
  ],
])
