import path from "node:path"
import manifest from "@guidepup/guidepup/manifest.json" with { type: "json" }
import type { Machine } from "./machine.ts"
import { READERS, type ReaderName } from "./readers.ts"
import { refuseIfRunning } from "./running.ts"

// Guidepup finds these out only once it has begun, and gives one message for most. The paths are those of its source.

interface Asset {
  readonly version: string
  readonly asset: string
  /** The kernel's major version. */
  readonly platformVersion?: string
}

const SET_UP = 'Run "npx @guidepup/setup setup" once on this machine, and then "npx @guidepup/setup install".'
const OLDEST_ORCA = 51
const VOICEOVER_APP = "/System/Library/CoreServices/VoiceOver.app"
/** From this Darwin on there is no launcher inside the application. */
const WITHOUT_LAUNCHER = 27

/** Each program, with its package in Debian. */
const FOR_ORCA = {
  "speech-dispatcher": "speech-dispatcher",
  dconf: "dconf-cli",
  xdpyinfo: "x11-utils",
  pgrep: "procps",
}
const AT_SPI_LAUNCHERS = ["/usr/libexec/at-spi-bus-launcher", "/usr/lib/at-spi2-core/at-spi-bus-launcher"]

function assetOf(reader: ReaderName, { release }: Machine): Asset {
  const assets: ReadonlyArray<Asset> = manifest.screenReaders.find(({ id }) => id === reader)?.assets ?? []
  const [major] = release.split(".")
  const asset = assets.find(({ platformVersion = major }) => platformVersion === major)
  if (asset) return asset
  const known = assets.map(({ platformVersion }) => platformVersion).join(", ")
  throw new Error(
    `Guidepup drives ${READERS[reader].title} only where the kernel's major version is ${known}, and this one is ${release}. Use such a machine: a container has its host's kernel.`,
  )
}

function requireFile(reader: ReaderName, { hasFile }: Machine, file: string): void {
  if (!hasFile(file)) throw new Error(`${READERS[reader].title} is not set up: ${file} is missing. ${SET_UP}`)
}

/** What Orca needs and the environment does not give. A bus from elsewhere would not know a new display. */
export const lacking = ({ env }: Pick<Machine, "env">): { display: boolean; bus: boolean } => ({
  display: !env["DISPLAY"],
  bus: !env["DISPLAY"] || !env["DBUS_SESSION_BUS_ADDRESS"],
})

async function checkOrca(machine: Machine, { platformVersion = "", version }: Asset): Promise<void> {
  const orca = path.join(machine.assets, "orca", platformVersion, version, "extracted/bin/orca")
  requireFile("orca", machine, orca)

  const { display, bus } = lacking(machine)
  const programs = { ...FOR_ORCA, ...(display && { Xvfb: "xvfb" }), ...(bus && { "dbus-daemon": "dbus-daemon" }) }
  const missing = Object.entries(programs).filter(([program]) => !machine.hasProgram(program))
  if (!AT_SPI_LAUNCHERS.some(machine.hasFile)) missing.push(["at-spi-bus-launcher", "at-spi2-core"])
  if (missing.length > 0) {
    const [names, packages] = [missing.map(([name]) => name), missing.map(([, inPackage]) => inPackage)]
    throw new Error(`Orca needs ${names.join(", ")}. On Debian, run "apt-get install ${packages.join(" ")}".`)
  }

  if (!display) {
    await machine.ask("xdpyinfo").catch((cause) => {
      const advice = "Set DISPLAY to one that works, or unset it to have a virtual one made."
      throw new Error(`The display ${machine.env["DISPLAY"]} cannot be opened. ${advice}`, { cause })
    })
  }
  // An Orca that cannot tell its version before it has a display may still work.
  const installed = /\d+/.exec(await machine.ask(orca, "--version").catch(() => ""))?.[0]
  if (Number(installed) < OLDEST_ORCA) {
    throw new Error(`Orca ${installed} is too old for Guidepup. Install Orca ${OLDEST_ORCA} or later.`)
  }
}

function checkVoiceOver(machine: Machine, { platformVersion = "", version, asset }: Asset): void {
  const hasLauncher = Number(platformVersion) < WITHOUT_LAUNCHER
  const launcher = hasLauncher ? `${VOICEOVER_APP}/Contents/MacOS/VoiceOverStarter` : VOICEOVER_APP
  if (!machine.hasFile(launcher)) {
    throw new Error(`Guidepup starts VoiceOver with ${launcher}, which this macOS lacks. Use another version of macOS.`)
  }
  requireFile("voiceover", machine, path.join(machine.assets, "voiceover", platformVersion, version, asset))
  const grouped = path.join(machine.home, "Library/Group Containers/group.com.apple.VoiceOver/Library/Preferences")
  const preferences = machine.hasFile(grouped) ? grouped : path.join(machine.home, "Library/Preferences")
  requireFile("voiceover", machine, path.join(preferences, "com.apple.VoiceOver4.local.plist"))
}

/** Launches nothing. Rejects with the first thing that stands in the way, and its remedy. */
export async function checkPrerequisites(reader: ReaderName, machine: Machine): Promise<void> {
  await refuseIfRunning(reader, machine)
  const asset = assetOf(reader, machine)
  if (reader === "orca") await checkOrca(machine, asset)
  else if (reader === "voiceover") checkVoiceOver(machine, asset)
  else requireFile("nvda", machine, path.join(machine.assets, "nvda/all", asset.version, "extracted/nvda.exe"))
}
