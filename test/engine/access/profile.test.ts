import { createHash } from "node:crypto"
import fs from "node:fs"
import path from "node:path"
import * as Effect from "effect/Effect"
import { chromium } from "playwright"
import { expect, it } from "vitest"
import { findBrowser } from "../../../engine/browser/find.ts"
import { readProfile } from "../../../engine/browser/profile.ts"
import { club } from "../../club.ts"
import { page } from "../../sites.ts"
import { workspace } from "../../workspace.ts"

const browser = await Effect.runPromise(Effect.catch(findBrowser({ headed: true }), () => findBrowser()))
// The headless shell, which is all that a fresh machine gets, writes no session cookie to its profile.
const lifetime = browser.path.includes("headless") ? "; Max-Age=9999" : ""

const ENTRANCE = {
  headers: { "set-cookie": [`sid=saved; HttpOnly${lifetime}`, "theme=dark; Max-Age=9999"] },
  body: page(`<script>
    localStorage.token = location.hostname
    const opening = indexedDB.open("app")
    opening.onupgradeneeded = () => opening.result.createObjectStore("keys").put("kept", "token")
    opening.onsuccess = () => (document.title = "Stored")
  </script>`),
}

/** A site, and a profile whose owner has signed in there and at another host, and has left the tabs open. */
async function signedInProfile() {
  const site = await club({ routes: { "/enter": ENTRANCE } })
  const folder = workspace()
  const context = await chromium.launchPersistentContext(folder.at("chrome"), { executablePath: browser.path })
  for (const host of ["127.0.0.1", "localhost"]) {
    const tab = await context.newPage()
    await tab.goto(`http://${host}:${site.port}/enter`)
    await tab.waitForFunction(() => document.title === "Stored")
  }
  await context.close()
  site.requests.length = 0
  return { site, folder }
}

function digestOf(folder) {
  const files = fs.readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile())
  const hash = createHash("sha256")
  for (const { parentPath, name } of files) hash.update(name).update(fs.readFileSync(path.join(parentPath, name)))
  return hash.digest("hex")
}

it("takes only the site's cookies and storage, and loads no page", async () => {
  const { site, folder } = await signedInProfile()
  const { cookies, origins } = await readProfile(folder.at("chrome/Default"), new URL(site.origin))
  expect(cookies.map(({ domain, name }) => `${domain} ${name}`).sort()).toEqual(["127.0.0.1 sid", "127.0.0.1 theme"])
  expect(origins).toMatchObject([{ origin: site.origin, localStorage: [{ name: "token", value: "127.0.0.1" }] }])
  expect(JSON.stringify(origins[0].indexedDB)).toContain("kept")
  expect(site.requests).toEqual([])
})

it("audits as the profile's owner, leaves the profile as it was, and removes the copy", async () => {
  const { site, folder } = await signedInProfile()
  const before = digestOf(folder.at("chrome"))
  const steps = [{ auth: { chromeProfile: "chrome", signedIn: "#account" } }, { pages: ["/hall"] }, "axe"]
  folder.write("recipe.yaml", JSON.stringify({ version: 1, site: site.origin, steps }))
  fs.mkdirSync(folder.at("t"))
  const { code, stderr } = await folder.curbcut(["run", "recipe.yaml"], { TMPDIR: folder.at("t") })
  expect(code, stderr).toBe(2)
  expect(digestOf(folder.at("chrome"))).toBe(before)
  expect(fs.readdirSync(folder.at("t")).filter((name) => name.includes("profile"))).toEqual([])
})

it("says so when the cookies cannot be decrypted, and when the site has none", async () => {
  const { site, folder } = await signedInProfile()
  await expect(readProfile(folder.at("chrome"), new URL("http://app.localhost"))).rejects.toThrow("holds nothing for")

  const { DatabaseSync } = await import("node:sqlite")
  const database = new DatabaseSync(folder.at("chrome/Default/Cookies"))
  // As if under a key from another machine's keychain.
  database.prepare("UPDATE cookies SET value = '', encrypted_value = ?").run(Buffer.from(`v11${"x".repeat(48)}`))
  database.close()
  await expect(readProfile(folder.at("chrome"), new URL(site.origin))).rejects.toThrow("cannot be decrypted")
})

it("refuses a folder that is no profile", async () => {
  const { folder, at } = workspace()
  await expect(readProfile(folder, new URL("http://localhost"))).rejects.toThrow("is not a Chrome profile")
  await expect(readProfile(at("gone"), new URL("http://localhost"))).rejects.toThrow("does not exist")
})
