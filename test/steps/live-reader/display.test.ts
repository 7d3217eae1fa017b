import { spawnSync } from "node:child_process"
import fs from "node:fs"
import { expect, it, onTestFinished, vi } from "vitest"
import which from "which"
import { provideDisplay } from "../../../steps/live-reader/display.ts"

const hasPrograms = ["Xvfb", "dbus-daemon", "dbus-send", "xdpyinfo"].every((name) =>
  which.sync(name, { nothrow: true }),
)
const works = (program, args, env) => spawnSync(program, args, { env: { ...process.env, ...env } }).status === 0
const PING = ["--session", "--print-reply", "--dest=org.freedesktop.DBus", "/", "org.freedesktop.DBus.Peer.Ping"]

it.runIf(hasPrograms)("makes a private display and a bus where there are none, and removes them", async () => {
  vi.stubEnv("DISPLAY", undefined)
  const cleanUps = []
  const cleanUp = async () => {
    for (const each of cleanUps.splice(0).toReversed()) await each()
  }
  onTestFinished(cleanUp)
  const given = await provideDisplay({
    defer: (each) => void cleanUps.push(each),
    signal: new AbortController().signal,
  })
  const env = { ...given, XAUTHORITY: process.env.XAUTHORITY }
  expect([works("xdpyinfo", [], env), works("dbus-send", PING, env)]).toEqual([true, true])
  expect(works("xdpyinfo", [], { ...env, XAUTHORITY: "/dev/null" })).toBe(false)

  await cleanUp()
  expect([works("xdpyinfo", [], env), works("dbus-send", PING, env)]).toEqual([false, false])
  expect([fs.existsSync(env.XAUTHORITY), process.env.DISPLAY]).toEqual([false, undefined])
})
