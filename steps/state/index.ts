import { actionsSchema, audienceProperties, namesSchema, splitAtLoad } from "../../schemas/action-list.ts"
import type { OptionsOf } from "../../schemas/options.ts"
import type { VariantStep } from "../../schemas/step.ts"
import { LOADED } from "../../schemas/vocabulary.ts"

const options = {
  type: "object",
  properties: {
    name: { type: "string", minLength: 1, description: "Names the state in reports." },
    pages: {
      ...namesSchema,
      description: "Only on pages that match these patterns. A plain address is audited even if no source lists it.",
    },
    ...audienceProperties,
    do: { ...actionsSchema, description: "The actions that lead from the page as loaded to the state." },
  },
  required: ["name", "do"],
  additionalProperties: false,
} as const

const state: VariantStep<OptionsOf<typeof options>> = {
  name: "state",
  kind: "variant",
  version: 1,
  description: "Audits pages once more after some actions, from a clean start. A state that cannot be reached fails.",
  example: `- state:
    name: search
    pages: [/products]
    do:
      - open: "#search"
      - type: { label: Search, text: boots }
      - wait: { role: listbox }`,
  options,
  describe: ({ name, pages }) => `Audit ${pages?.join(", ") ?? "every page"} in the state "${name}" too.`,
  verify({ name }) {
    if (name === LOADED)
      throw new Error(`"${LOADED}" is the state of every page before any action. Choose another name.`)
  },
  run({ do: actions, ...rest }) {
    const [early, late] = splitAtLoad(actions)
    return {
      states: [
        {
          ...rest,
          before: early.length > 0 ? ({ perform }) => perform(early) : undefined,
          reach: ({ perform }) => perform(late),
        },
      ],
    }
  },
}

export default state
