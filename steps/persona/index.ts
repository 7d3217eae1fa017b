import { trespassOf } from "../../schemas/persona/bounds.ts"
import { DEFAULT_MAX_STEPS } from "../../schemas/persona/definition.ts"
import type { JourneyStep } from "../../schemas/step.ts"
import { options, type Options } from "./options.ts"

const persona: JourneyStep<Options> = {
  name: "persona",
  kind: "journey",
  version: 1,
  description:
    "Has a model try a task in the browser, with the recipe's checks on each new state. The engine, not the model, decides whether it succeeded.",
  example: `- persona:
    name: buyer
    goal: Buy boots
    model: ollama/qwen3
    writes: true
    success: { url: /thanks }`,
  options,
  usesPersonas: true,
  power: "model",
  describe({ name, model, maxSteps = DEFAULT_MAX_STEPS, repeat = 1, writes }) {
    const times = repeat > 1 ? `, ${repeat} times` : ""
    const effect = writes ? "It may change data." : "It changes no data."
    return `Let ${model} try the goal of "${name}" in at most ${maxSteps} steps${times}. The model is sent the pages' text. ${effect}`
  },
  async verify(given, { verifyModel }) {
    const { name, device, devices, model } = given
    if (!name) throw new Error('A persona needs a name and a goal, or "use" with the name of one in personas/.')
    const trespass = trespassOf(name, given)
    if (trespass !== undefined) throw new Error(trespass)
    if (device !== undefined && devices) throw new Error(`The persona "${name}" has both device and devices. Keep one.`)
    verifyModel(model)
  },
  itinerary({ goal, device, devices, users, network, repeat, maxSteps = DEFAULT_MAX_STEPS }) {
    return { goal, device, devices, users, network, repeat, maxSteps, isUnscripted: true }
  },
  run: async (given, context) => (await import("./attempt.ts")).attempt(given, context),
}

export default persona
