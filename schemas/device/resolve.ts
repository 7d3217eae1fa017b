import { closest } from "fastest-levenshtein"
import { DESKTOP } from "../desktop.ts"
import type { Device } from "../results.ts"
import type { DeviceMap } from "./options.ts"
import playwright from "./presets.json" with { type: "json" }

/** Pinned, so that a newer Playwright does not change what a recipe audits. */
const PHONES = { iphone: playwright["iPhone 15"], android: playwright["Pixel 7"] }

/** The presets of Chrome's developer tools, which renamed Fast 3G to Slow 4G. */
const NETWORKS = {
  "slow-3g": { latency: 2000, download: 400, upload: 400 },
  "fast-3g": { latency: 562.5, download: 1440, upload: 675 },
  "slow-4g": { latency: 562.5, download: 1440, upload: 675 },
  "fast-4g": { latency: 165, download: 8100, upload: 1350 },
}

const PRESETS = new Map<string, Device>(
  Object.entries({ desktop: {}, ...PHONES, ...playwright }).map(([name, traits]) => [
    name.toLowerCase(),
    { ...DESKTOP, ...traits, name },
  ]),
)

function presetNamed(name: string): Device {
  const preset = PRESETS.get(name.toLowerCase())
  if (preset) return preset
  const meant = PRESETS.get(closest(name.toLowerCase(), [...PRESETS.keys()]))?.name
  const choices = 'desktop, iphone, android, and Playwright\'s, such as "iPad Mini"'
  throw new Error(`There is no device named "${name}". The nearest is "${meant}". The presets are ${choices}.`)
}

function tagOf(locale: string): string {
  try {
    return new Intl.Locale(locale).toString()
  } catch {
    throw new Error(`The locale "${locale}" is no language tag. Write it like de or de-DE.`)
  }
}

type Network = NonNullable<DeviceMap["network"]>

const speedsOf = (network: Network): Device["network"] => (typeof network === "string" ? NETWORKS[network] : network)

export function withNetwork(device: Device, network: Network): Device {
  const label = typeof network === "string" ? network : `${network.download} kbit/s, ${network.latency} ms`
  return { ...device, name: `${device.name}, ${label}`, network: speedsOf(network) }
}

export function resolveDevice(given: string | DeviceMap): Device {
  if (typeof given === "string") return presetNamed(given)
  const { preset, network, locale, ...own } = given
  const base = preset === undefined ? (PRESETS.get(own.name?.toLowerCase() ?? "") ?? DESKTOP) : presetNamed(preset)
  return {
    ...base,
    ...own,
    ...(locale && { locale: tagOf(locale) }),
    ...(network && { network: speedsOf(network) }),
  }
}
