import * as Effect from "effect/Effect"
import { resolveDevice, withNetwork } from "../../schemas/device/resolve.ts"
import type { Device } from "../../schemas/results.ts"
import type { Itinerary, JourneyStep } from "../../schemas/step.ts"
import { CurbcutError, messageOf } from "../errors.ts"
import { idOf } from "../ids.ts"
import { stepsOf, type PlannedStep, type Recipe } from "../recipe/recipe.ts"
import type { Task } from "../visit/task.ts"
import { isFor } from "./audience.ts"

// On what, as whom and how often each journey is made.

type Devices = ReadonlyMap<string, Device>

export const itineraryOf = ({ step, options }: PlannedStep<JourneyStep>): Itinerary => step.itinerary?.(options) ?? {}

export function journeyName({ step, options }: PlannedStep): string {
  const { name } = (options ?? {}) as { name?: unknown }
  return typeof name === "string" ? name : step.name
}

function chosenDevices(planned: PlannedStep<JourneyStep>, ofRecipe: Devices): Array<Device> {
  const { device, devices, isUnscripted } = itineraryOf(planned)
  const listed = (names: Itinerary["devices"]): Array<Device> =>
    [...ofRecipe.values()].filter(({ name }) => isFor({ devices: names }, { device: name }))
  if (device === undefined) return listed(devices).slice(0, isUnscripted && !devices ? 1 : undefined)
  if (typeof device === "string") return [listed([device])[0] ?? resolveDevice(device)]
  const own = resolveDevice(device)
  // Under the preset's name, it would pass for a device of the recipe that it is not.
  return [device.name === undefined ? { ...own, name: `${own.name} for ${journeyName(planned)}` } : own]
}

export function devicesOfJourney(planned: PlannedStep<JourneyStep>, ofRecipe: Devices): Array<Device> {
  const { network } = itineraryOf(planned)
  return chosenDevices(planned, ofRecipe).map((device) => (network ? withNetwork(device, network) : device))
}

/** The recipe's own, and then those that only a journey has. */
export function allDevices(recipe: Recipe, ofRecipe: Devices): Array<Device> {
  const all = new Map(ofRecipe)
  for (const device of stepsOf(recipe, "journey").flatMap((planned) => devicesOfJourney(planned, ofRecipe))) {
    if (!all.has(device.name)) all.set(device.name, device)
  }
  return [...all.values()]
}

/** A device that does not exist, or two personas that would share a success rate, end the run before its first page. */
export const checkItineraries = Effect.fnUntraced(function* (recipe: Recipe, devices: Devices) {
  const made = new Set<string>()
  for (const planned of stepsOf(recipe, "journey")) {
    const name = journeyName(planned)
    const refuse = (fault: string): CurbcutError => new CurbcutError({ message: `The journey "${name}": ${fault}` })
    yield* Effect.try({ try: () => devicesOfJourney(planned, devices), catch: (cause) => refuse(messageOf(cause)) })
    if (!itineraryOf(planned).isUnscripted) continue
    if (made.has(name))
      return yield* refuse('Another has the same name. Give each its own, and share a persona by "use".')
    made.add(name)
  }
})

/** In the order in which they are made. */
export function* tasksOfJourneys(
  recipe: Recipe,
  users: ReadonlyArray<string>,
  devices: Devices,
  address: string,
): Generator<Task> {
  for (const [journey, planned] of stepsOf(recipe, "journey").entries()) {
    const { repeat = 1, users: named } = itineraryOf(planned)
    for (const user of users.filter((name) => named?.includes(name) ?? true)) {
      for (const { name: device } of devicesOfJourney(planned, devices)) {
        const task = { id: idOf("journey", journey, user, device), journey, user, device, address, isNamed: true }
        if (repeat === 1) yield task
        else for (let attempt = 1; attempt <= repeat; attempt++) yield { ...task, id: idOf(task.id, attempt), attempt }
      }
    }
  }
}
