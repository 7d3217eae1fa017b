import { describe, expect, it } from "vitest"
import { checkPrerequisites } from "../../../steps/live-reader/prerequisites.ts"
import { chooseReader } from "../../../steps/live-reader/readers.ts"

it("chooses the platform's reader, or one by name that runs there", () => {
  const platforms = ["darwin", "win32", "linux"]
  expect(platforms.map((platform) => chooseReader(undefined, platform))).toEqual(["voiceover", "nvda", "orca"])
  expect(chooseReader("NVDA", "win32")).toBe("nvda")
  expect(() => chooseReader("nvda", "linux")).toThrow("NVDA runs on Windows alone")
  expect(() => chooseReader("jaws", "win32")).toThrow("Choose one of voiceover, nvda, orca")
  expect(() => chooseReader(undefined, "freebsd")).toThrow("No real screen reader")
})

/** It has all but what it `lacks`. A program gives its entry in `answers`, and fails if that is null. */
function machine({ release = "7.0.0", lacks = /^$/, env = {}, answers = {} }) {
  const has = (name) => !lacks.test(name)
  async function ask(program) {
    const answer = answers[program.split(/[/\\]/).at(-1)]
    if (answer === null) throw new Error("It failed.")
    return answer ?? ""
  }
  return { release, home: "/home", assets: "/assets", env, hasFile: has, hasProgram: has, ask }
}

const DESKTOP = { DISPLAY: ":0", DBUS_SESSION_BUS_ADDRESS: "unix:path=/bus" }

describe("on a described machine", () => {
  it.each([
    ["orca", { answers: { orca: "Orca version 51.1, AT-SPI2 version: 2.62.1", ps: "bash\norcad\n" } }],
    ["orca", { env: DESKTOP, lacks: /Xvfb|dbus-daemon/ }],
    ["nvda", { release: "10.0.26100", answers: { tasklist: '"explorer.exe","4","Console"\r\n' } }],
    ["voiceover", { release: "24.1.0" }],
    ["voiceover", { release: "27.0.0", lacks: /VoiceOverStarter/ }],
  ] as const)("lets %s start where it has what it needs (%#)", async (reader, described) => {
    await expect(checkPrerequisites(reader, machine(described))).resolves.toBeUndefined()
  })

  it.each([
    ["orca", "Orca is already running", { answers: { ps: "bash\norca\n" } }],
    [
      "voiceover",
      "VoiceOver is already running",
      { answers: { ps: "/System/VoiceOver.app/Contents/MacOS/VoiceOver\n" } },
    ],
    ["nvda", "NVDA is already running", { answers: { tasklist: '"nvda.exe","8","Console"\r\n' } }],
    ["nvda", "JAWS is already running", { answers: { tasklist: '"jfw.exe","8","Console"\r\n' } }],
    ["orca", "not known whether a screen reader is running", { answers: { ps: null } }],
    ["orca", "major version is 7, and this one is 6.8.0", { release: "6.8.0" }],
    ["voiceover", "and this one is 20.6.0", { release: "20.6.0" }],
    ["orca", "npx @guidepup/setup install", { lacks: /assets/ }],
    ["nvda", "npx @guidepup/setup install", { lacks: /nvda\.exe/ }],
    ["voiceover", "npx @guidepup/setup install", { release: "24.1.0", lacks: /\.dmg/ }],
    ["voiceover", "npx @guidepup/setup setup", { release: "24.1.0", lacks: /local\.plist/ }],
    ["voiceover", "VoiceOverStarter, which this macOS lacks", { release: "25.0.0", lacks: /VoiceOverStarter/ }],
    ["orca", "apt-get install dconf-cli xvfb at-spi2-core", { lacks: /dconf|Xvfb|at-spi/ }],
    ["orca", "The display :0 cannot be opened", { env: DESKTOP, answers: { xdpyinfo: null } }],
    ["orca", "Orca 43 is too old", { answers: { orca: "43.1" } }],
  ] as const)("refuses %s with %j", async (reader, message, described) => {
    await expect(checkPrerequisites(reader, machine(described))).rejects.toThrow(message)
  })
})
