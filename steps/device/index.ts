import type { Device } from "../../schemas/results.ts"
import type { VariantStep } from "../../schemas/step.ts"
import { options, type Options } from "../../schemas/device/options.ts"

const nameOf = (given: Exclude<Options, ReadonlyArray<unknown>>): string =>
  typeof given === "string" ? given : (given.name ?? given.preset ?? "desktop")

async function devicesOf(given: Options): Promise<Array<Device>> {
  // The table of presets is large, and most commands never need it.
  const { resolveDevice } = await import("../../schemas/device/resolve.ts")
  return [given].flat().map(resolveDevice)
}

const device: VariantStep<Options> = {
  name: "device",
  kind: "variant",
  version: 1,
  description:
    "Audits every page on each device: `desktop`, `iphone`, `android`, one of Playwright's presets, or a map of the options below.",
  example: `- device:
    - desktop
    - iphone
    - { name: dark phone, preset: Pixel 7, colorScheme: dark }`,
  options,
  describe: (given) => `Audit each page on ${[given].flat().map(nameOf).join(", ")}.`,
  async verify(given) {
    const names = (await devicesOf(given)).map(({ name }) => name.toLowerCase())
    const twice = names.find((name, index) => names.indexOf(name) < index)
    if (twice !== undefined) throw new Error(`More than one device is named "${twice}". Give each a name of its own.`)
  },
  run: async (given) => ({ devices: await devicesOf(given) }),
}

export default device
