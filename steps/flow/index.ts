import type { JourneyStep } from "../../schemas/step.ts"
import { options, stagesOf, START, type Options } from "./options.ts"
import { travel } from "./travel.ts"

const namesOf = (given: Options): Array<string> => [START, ...stagesOf(given).map(({ name }) => name)]

const flow: JourneyStep<Options> = {
  name: "flow",
  kind: "journey",
  version: 1,
  description:
    "Makes a scripted journey across pages, with the recipe's checks and a screenshot at each stage. It may change data.",
  example: `- flow:
    name: checkout
    url: /products/boots
    stages:
      - name: basket
        do:
          - click: { role: button, name: Add to basket }
      - name: paid
        do:
          - type: { label: Card number, text: "4242424242424242" }
          - click: { role: button, name: Pay }
    success: { url: /thanks }`,
  options,
  describe: (given) => `Make the journey "${given.name}", through ${namesOf(given).join(", ")}. It may change data.`,
  verify(given) {
    const twice = namesOf(given).find((name, index, names) => names.indexOf(name) < index)
    if (twice === START) throw new Error(`"${START}" is the stage before any action. Choose another name.`)
    if (twice !== undefined) throw new Error(`More than one stage is named "${twice}". Give each a name of its own.`)
  },
  itinerary: (given) => ({ device: given.device, devices: given.devices, users: given.users, stages: namesOf(given) }),
  run: travel,
}

export default flow
