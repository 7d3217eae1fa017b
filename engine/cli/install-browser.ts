import { spawn } from "node:child_process"
import { once } from "node:events"
import { createRequire } from "node:module"
import path from "node:path"
import * as Effect from "effect/Effect"
import { CurbcutError } from "../errors.ts"

async function runInstaller(signal: AbortSignal): Promise<void> {
  const manifest = createRequire(import.meta.url).resolve("playwright/package.json")
  const words = [path.join(path.dirname(manifest), "cli.js"), "install", "--only-shell", "chromium"]
  // What it prints is progress, which belongs on standard error.
  const installer = spawn(process.execPath, words, { stdio: ["ignore", process.stderr, process.stderr], signal })
  const [code] = await once(installer, "exit")
  if (code !== 0) throw new Error(`exit ${code}`)
}

/** Downloads Playwright's Chromium headless shell to where `findBrowser` looks first. */
export const installBrowser: Effect.Effect<void, CurbcutError> = Effect.tryPromise({
  try: runInstaller,
  catch: (cause) =>
    new CurbcutError({
      message:
        "Playwright's installer could not get Chromium. Behind a proxy, set HTTPS_PROXY and try again. Otherwise install " +
        'Chrome, Edge or Chromium (on Debian, "apt-get install chromium-headless-shell").',
      cause,
    }),
})
