import type { OptionsOf } from "../../schemas/options.ts"

const text = { type: "string", minLength: 1 } as const
const oneOrMore = { type: ["string", "array"], minLength: 1, minItems: 1, items: text } as const

export const options = {
  type: "object",
  properties: {
    waivers: {
      type: "array",
      minItems: 1,
      description:
        "Each covers what meets all of its conditions. Without `rule`, `element` or `frame`, that is whole views.",
      items: {
        type: "object",
        properties: {
          rule: { ...oneOrMore, description: "The rule's id." },
          element: { ...oneOrMore, description: "A CSS selector for the element, or for one around it." },
          frame: { ...oneOrMore, description: "A pattern for the address of the frame that holds the element." },
          page: { ...oneOrMore, description: "A pattern for the page." },
          device: { ...oneOrMore, description: "The device's name." },
          state: { ...oneOrMore, description: "The state's name." },
          user: { ...oneOrMore, description: "The user's name." },
          status: {
            type: "string",
            enum: ["failed", "partial"],
            description: "Excuses only this status of a view. What was found in the view still counts.",
          },
          reason: {
            type: "string",
            pattern: "\\S",
            patternErrorMessage: "must say why",
            description: "Why, for reports.",
          },
          expires: {
            type: "string",
            pattern: "^\\d{4}-\\d\\d-\\d\\d$",
            patternErrorMessage: "must be a day, such as 2030-12-31",
            description: "The last day on which it holds, in UTC.",
          },
        },
        required: ["reason"],
        additionalProperties: false,
      },
    },
  },
  required: ["waivers"],
  additionalProperties: false,
} as const

export type Options = OptionsOf<typeof options>
export type Wish = Options["waivers"][number]

export const listOf = (value: string | ReadonlyArray<string> | undefined): Array<string> => [value ?? []].flat()

export const isForFindings = ({ rule, element, frame }: Wish): boolean => (rule ?? element ?? frame) !== undefined

export const titleOf = ({ reason }: Wish): string => `The waiver ${JSON.stringify(reason)}`
