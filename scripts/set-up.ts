// Meets the needs that are named on the command line. launch.js runs it, once Node and the dependencies are in place.
import { spawnSync } from "node:child_process"
import fs from "node:fs"
import * as Effect from "effect/Effect"
import which from "which"
import { findBrowser } from "../engine/browser/find.ts"
import { installBrowser } from "../engine/cli/install-browser.ts"
import { CurbcutError } from "../engine/errors.ts"
import { findActionlint, OWN_ACTIONLINT } from "./find-actionlint.ts"
import { findPostgres, OWN_POSTGRES } from "./find-postgres.ts"

function succeeds([command = "", ...words]: ReadonlyArray<string>): boolean {
  return spawnSync(command, words, { stdio: ["ignore", process.stderr, process.stderr] }).status === 0
}

/** False where that cannot be done: on another system, or without root's rights or a sudo that asks no password. */
function installFromDebian(...packages: Array<string>): boolean {
  const isDebian = fs.existsSync("/etc/os-release") && /^ID=debian$/m.test(fs.readFileSync("/etc/os-release", "utf8"))
  if (!isDebian) return false
  console.error(`Installing ${packages.join(" and ")} with apt-get.`)
  const asRoot = process.getuid?.() === 0 ? [] : ["sudo", "--non-interactive"]
  const aptGet = [...asRoot, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq", "-o", "DPkg::Lock::Timeout=120"]
  // One unreachable source fails the update, though the others may have the packages.
  succeeds([...aptGet, "update"])
  return succeeds([...aptGet, "install", "--yes", "--no-install-recommends", ...packages])
}

function installFromCondaForge(name: string, folder: string): boolean {
  if (!which.sync("micromamba", { nothrow: true })) return false
  console.error(`Putting ${name} in ${folder} with micromamba.`)
  // micromamba refuses a folder that an interrupted attempt has left.
  fs.rmSync(folder, { recursive: true, force: true })
  return succeeds(["micromamba", "create", "--yes", "--quiet", "-p", folder, "-c", "conda-forge", name])
}

const build = Effect.suspend(() =>
  succeeds([process.execPath, "scripts/build.ts"])
    ? Effect.void
    : Effect.fail(new CurbcutError({ message: "The build failed." })),
)

const browser = findBrowser().pipe(
  Effect.catch((missing) => {
    if (process.env["CURBCUT_BROWSER"]) return Effect.fail(missing)
    return installFromDebian("chromium-headless-shell", "fonts-liberation") ? Effect.void : installBrowser
  }),
)

/** Debian has no package of it. The other tests can run without it, so only its own fails. */
const actionlint = Effect.sync(() => {
  if (findActionlint() || installFromCondaForge("actionlint", OWN_ACTIONLINT)) return
  console.error("The test of the workflows will fail. Install actionlint, or micromamba to have it installed.")
})

const postgres = Effect.suspend(() => {
  if (!findPostgres()) installFromDebian("postgresql")
  if (!findPostgres()) installFromCondaForge("postgresql", OWN_POSTGRES)
  const message = "The tests need PostgreSQL. Install it, with initdb on the PATH, or install micromamba."
  return findPostgres() ? Effect.void : Effect.fail(new CurbcutError({ message }))
})

/** For tests that need a further program, add an entry here, and its name to the `test` script of package.json. */
const NEEDS: Readonly<Record<string, Effect.Effect<unknown, CurbcutError>>> = { build, browser, postgres, actionlint }

function meet(name: string): Effect.Effect<unknown, CurbcutError> {
  const message = `There is no need named "${name}". The needs are ${Object.keys(NEEDS).join(", ")}.`
  return NEEDS[name] ?? Effect.fail(new CurbcutError({ message }))
}

function report({ message }: CurbcutError): void {
  console.error(message)
  process.exitCode = 1
}

await Effect.forEach(process.argv.slice(2), meet).pipe(
  Effect.catch((error) => Effect.sync(() => report(error))),
  Effect.runPromise,
)
