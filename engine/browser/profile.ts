import fs from "node:fs"
import os from "node:os"
import path from "node:path"
import * as Effect from "effect/Effect"
import { isEmpty, partFor, type SavedLogin } from "../../schemas/login.ts"
import { messageOf } from "../errors.ts"
import { keepCookiesOf } from "../store/chrome-cookies.ts"
import { browserEnvironment } from "./environment.ts"
import { findBrowser } from "./find.ts"
import { withSandbox } from "./sandbox.ts"
import { saveLogin } from "./saved-login.ts"

// A Chrome profile is read by a browser that is started on a copy of its cookies and storage. With no tabs, extensions,
// preferences or service workers in the copy, that browser has nothing to run.

/** Where the cookies lie depends on the system. */
const COOKIE_FILES = ["Cookies", "Network/Cookies"]
const SQLITE_PARTS = ["", "-journal", "-wal"]
const OR_LOGIN = 'or save a login with "curbcut login"'

/** Takes a profile's own folder, or the one above, which holds them all. */
function profileIn(folder: string): string {
  const holdsData = (each: string): boolean =>
    [...COOKIE_FILES, "Local Storage"].some((name) => fs.existsSync(path.join(each, name)))
  const profile = [path.join(folder, "Default"), folder].find(holdsData)
  if (profile !== undefined) return profile
  const fault = fs.existsSync(folder) ? "is not a Chrome profile" : "does not exist"
  throw new Error(`${folder} ${fault}. Give the "Profile Path" that chrome://version shows`)
}

/** Chrome names an origin's folders as in `https_example.com_0.indexeddb.leveldb`, with 0 for the usual port. */
function databasesOf(profile: string, { protocol, hostname, port }: URL): Array<string> {
  const folder = path.join(profile, "IndexedDB")
  const stem = `${protocol.slice(0, -1)}_${hostname}_${port || 0}`
  const names = fs.existsSync(folder) ? fs.readdirSync(folder) : []
  return names.filter((name) => name === stem || name.startsWith(`${stem}.`)).map((name) => `IndexedDB/${name}`)
}

/** Gives the number of the site's cookies. */
async function copyProfile(profile: string, site: URL, copy: string): Promise<number> {
  const cookieFiles = COOKIE_FILES.filter((name) => fs.existsSync(path.join(profile, name)))
  const cookieParts = cookieFiles.flatMap((name) => SQLITE_PARTS.map((suffix) => name + suffix))
  // On Windows, "Local State" holds the key to the cookies.
  const parts = ["../Local State", "Local Storage", ...cookieParts, ...databasesOf(profile, site)]
  try {
    for (const part of parts.filter((name) => fs.existsSync(path.join(profile, name)))) {
      // A link that was copied as one would let the browser write to the original.
      const options = { recursive: true, dereference: true, filter: (file: string) => path.basename(file) !== "LOCK" }
      await fs.promises.cp(path.join(profile, part), path.join(copy, part), options)
    }
    const counts = await Promise.all(cookieFiles.map((name) => keepCookiesOf(site, path.join(copy, name))))
    return counts.at(-1) ?? 0
  } catch (cause) {
    throw new Error(`${profile} could not be copied (${messageOf(cause)}). Close Chrome, ${OR_LOGIN}`, { cause })
  }
}

async function readCopy(dataFolder: string, site: URL, executablePath: string): Promise<SavedLogin> {
  const { chromium } = await import("playwright")
  // On Linux the keychain is reached by D-Bus, and the desktop's name tells which kind it is.
  const { DBUS_SESSION_BUS_ADDRESS, XDG_CURRENT_DESKTOP, KDE_SESSION_VERSION } = process.env
  const options = {
    executablePath,
    // No address resolves, not even a numeric one, so it can connect to nothing.
    args: ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND"],
    handleSIGINT: false,
    handleSIGTERM: false,
    handleSIGHUP: false,
    env: { ...browserEnvironment(process.env), DBUS_SESSION_BUS_ADDRESS, XDG_CURRENT_DESKTOP, KDE_SESSION_VERSION },
    // These two keep a browser from the system's keychain, which has the key to the cookies.
    ignoreDefaultArgs: ["--password-store=basic", "--use-mock-keychain"],
  }
  const context = await withSandbox((chromiumSandbox) =>
    chromium.launchPersistentContext(dataFolder, { ...options, chromiumSandbox }),
  )
  try {
    // Storage can only be read by a page of its origin, so an empty one stands in for the site's.
    await context.route("**/*", (route) => route.fulfill({ contentType: "text/html", body: "" }))
    const page = await context.newPage()
    await page.goto(site.origin)
    return partFor(await saveLogin(context), site)
  } finally {
    await context.close()
  }
}

/** A site's cookies and storage in a Chrome profile. The profile itself is only read. */
export async function readProfile(folder: string, site: URL): Promise<SavedLogin> {
  const profile = profileIn(folder)
  // Only a whole browser asks the keychain.
  const browser = await Effect.runPromise(Effect.catch(findBrowser({ headed: true }), () => findBrowser()))
  const dataFolder = fs.mkdtempSync(path.join(os.tmpdir(), "curbcut-profile-"))
  const remove = (): void => fs.rmSync(dataFolder, { recursive: true, force: true, maxRetries: 5 })
  process.once("exit", remove)
  try {
    const stored = await copyProfile(profile, site, path.join(dataFolder, "Default"))
    const login = await readCopy(dataFolder, site, browser.path)
    if (login.cookies.length < stored) {
      throw new Error(
        `The cookies in ${profile} cannot be decrypted by ${browser.path}. ` +
          `Unlock the keychain and set CURBCUT_BROWSER to the browser that owns the profile, ${OR_LOGIN}`,
      )
    }
    if (isEmpty(login)) throw new Error(`${profile} holds nothing for ${site.origin}. Sign in there, ${OR_LOGIN}`)
    return login
  } finally {
    process.off("exit", remove)
    remove()
  }
}
