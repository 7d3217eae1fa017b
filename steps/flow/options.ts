import { actionsSchema, audienceProperties } from "../../schemas/action-list.ts"
import { successSchema, type Condition } from "../../schemas/condition.ts"
import { deviceSchema, type DeviceMap } from "../../schemas/device/options.ts"
import type { ActionCall, Audience } from "../../schemas/step.ts"

const name = { type: "string", minLength: 1 } as const

export const options = {
  type: "object",
  properties: {
    name: { ...name, description: "Names the flow in reports." },
    url: { ...name, description: "Where it starts. The default is the site's own address." },
    stages: {
      type: "array",
      minItems: 1,
      description: "Its parts, in order. The page is audited at the start and after each.",
      items: {
        type: "object",
        properties: {
          name: { ...name, description: "Names the view at its end." },
          do: { ...actionsSchema, description: "The actions that lead there." },
          login: { type: "boolean", description: "It is meant to end on a login page." },
        },
        required: ["name", "do"],
        additionalProperties: false,
      },
    },
    do: { ...actionsSchema, description: "In place of `stages`: each new address, and the end, is then a stage." },
    login: { type: "boolean", description: "Any stage may be a login page. Without it, one is a wall." },
    success: successSchema,
    device: deviceSchema,
    ...audienceProperties,
  },
  required: ["name", "success"],
  oneOf: [{ required: ["stages"] }, { required: ["do"] }],
  additionalProperties: false,
} as const

export interface Stage {
  readonly name: string
  readonly do: ReadonlyArray<ActionCall>
  readonly login?: boolean
}

export interface Options extends Audience {
  readonly name: string
  readonly url?: string
  readonly stages?: ReadonlyArray<Stage>
  readonly do?: ReadonlyArray<ActionCall>
  readonly login?: boolean
  readonly success: Condition
  readonly device?: string | DeviceMap
}

export const START = "start"

export const stagesOf = ({ stages, do: actions = [] }: Options): ReadonlyArray<Stage> =>
  stages ?? [{ name: "end", do: actions }]
