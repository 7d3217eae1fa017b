import { spawn } from "node:child_process"
import { randomBytes } from "node:crypto"
import { once } from "node:events"
import fs from "node:fs/promises"
import os from "node:os"
import path from "node:path"
import { createInterface } from "node:readline"
import type { SetUpContext } from "../../schemas/step.ts"
import { lacking } from "./prerequisites.ts"

// Guidepup would make a display and a bus for Orca, but it tells no one where they are, and the browser needs both.

type Context = Pick<SetUpContext, "defer" | "signal">

/** Starts a server until the run ends, and gives the line that it prints once it is ready. */
async function serve(program: string, args: Array<string>, { defer, signal }: Context): Promise<string> {
  signal.throwIfAborted()
  const server = spawn(program, args, { stdio: ["ignore", "pipe", "pipe"] })
  const ended = once(server, "exit")
  defer(async () => {
    server.kill()
    await ended.catch(() => {})
  })
  let complaint = ""
  createInterface(server.stderr).on("line", (line) => (complaint = line))
  const [line] = await Promise.race([
    once(createInterface(server.stdout), "line", { signal }),
    ended.then(() => Promise.reject(new Error(`${program} ended as it started. ${complaint}`))),
  ])
  return line as string
}

/** Guidepup reads these from the process's own environment. */
function setUntilEnd(name: string, value: string, { defer }: Context): void {
  const earlier = process.env[name]
  process.env[name] = value
  defer(() => {
    if (earlier === undefined) delete process.env[name]
    else process.env[name] = earlier
  })
}

/** One entry of Xauthority(5), for any host and display. Without it, any user of the machine could watch the pages. */
function authority(): Buffer {
  const anyFamily = Buffer.from([0xff, 0xff])
  const fields = [Buffer.alloc(0), Buffer.alloc(0), Buffer.from("MIT-MAGIC-COOKIE-1"), randomBytes(16)]
  return Buffer.concat([anyFamily, ...fields.flatMap((field) => [Buffer.from([0, field.length]), field])])
}

async function openDisplay(context: Context): Promise<void> {
  const folder = await fs.mkdtemp(path.join(os.tmpdir(), "curbcut-display-"))
  context.defer(() => fs.rm(folder, { recursive: true, force: true }))
  const file = path.join(folder, "Xauthority")
  await fs.writeFile(file, authority())
  const args = ["-displayfd", "1", "-auth", file, "-nolisten", "tcp", "-noreset", "-screen", "0", "1920x1200x24"]
  setUntilEnd("DISPLAY", `:${await serve("Xvfb", args, context)}`, context)
  setUntilEnd("XAUTHORITY", file, context)
}

/** Makes the display and session bus that the machine lacks. Gives what puts a browser within Orca's reach. */
export async function provideDisplay(context: Context): Promise<Record<string, string>> {
  const { display, bus } = lacking(process)
  if (display) await openDisplay(context)
  if (bus) {
    const address = await serve("dbus-daemon", ["--session", "--nofork", "--print-address"], context)
    setUntilEnd("DBUS_SESSION_BUS_ADDRESS", address, context)
  }
  const { DISPLAY = "", DBUS_SESSION_BUS_ADDRESS = "" } = process.env
  // Chromium joins the accessibility bus only as it starts, which is before Orca does.
  return { DISPLAY, DBUS_SESSION_BUS_ADDRESS, ACCESSIBILITY_ENABLED: "1" }
}
