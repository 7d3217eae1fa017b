import { audienceProperties } from "../../schemas/action-list.ts"
import { personaProperties, type Persona } from "../../schemas/persona/definition.ts"
import type { Audience, JourneyContext, StepContext } from "../../schemas/step.ts"

const name = { type: "string", minLength: 1 } as const

export const options = {
  type: "object",
  properties: {
    name: {
      ...name,
      description:
        "Names the journey. If `personas/` has a file of that name, or it is built in, that persona gives the options that are left out.",
    },
    use: { ...name, description: "The persona to start from, where that is not `name`: its name, or a file's path." },
    model: { ...name, description: "As `provider/model`." },
    ...personaProperties,
    repeat: { type: "integer", minimum: 1, maximum: 50, description: "Tries so many times, for a success rate." },
    ...audienceProperties,
  },
  required: ["model"],
  additionalProperties: false,
} as const

export interface Options extends Persona, Audience {
  readonly name: string
  readonly model: string
  readonly repeat?: number
}

export type Context = JourneyContext & StepContext
