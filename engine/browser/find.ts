import { readdir } from "node:fs/promises"
import path from "node:path"
import * as Effect from "effect/Effect"
import which from "which"
import { CurbcutError } from "../errors.ts"

export interface FoundBrowser {
  readonly path: string
  readonly name: string
}

interface Candidate {
  readonly name: string
  /** Absolute paths, or commands to look for on PATH. */
  readonly places: ReadonlyArray<string>
  /** It starts and loads pages faster than a whole browser, but cannot show a window. */
  readonly isShell?: boolean
}

const HOW_TO_GET_A_BROWSER: string =
  'Run "curbcut doctor --install" to download Chromium, install Chrome, Edge or Chromium ' +
  '(on Debian, "apt-get install chromium-headless-shell"), or set CURBCUT_BROWSER to the executable of one.'

const executable = (place: string): Promise<string | null> => which(place, { nothrow: true })

function under(folders: ReadonlyArray<string | undefined>, file: string): Array<string> {
  return folders.flatMap((folder) => (folder ? [path.join(folder, file)] : []))
}

function systemCandidates(): Array<Candidate> {
  const { HOME, LOCALAPPDATA, PROGRAMFILES, "PROGRAMFILES(X86)": PROGRAMFILES_X86 } = process.env
  const onMac = (app: string): Array<string> => under(["/", HOME], `Applications/${app}.app/Contents/MacOS/${app}`)
  const onWindows = (file: string): Array<string> => under([LOCALAPPDATA, PROGRAMFILES, PROGRAMFILES_X86], file)
  return [
    { name: "Chromium headless shell", places: ["chromium-headless-shell", "chrome-headless-shell"], isShell: true },
    {
      name: "Chromium",
      places: ["chromium", "chromium-browser", ...onMac("Chromium"), ...onWindows("Chromium/Application/chrome.exe")],
    },
    {
      name: "Google Chrome",
      places: [
        "google-chrome-stable",
        "google-chrome",
        ...onMac("Google Chrome"),
        ...onWindows("Google/Chrome/Application/chrome.exe"),
      ],
    },
    {
      name: "Microsoft Edge",
      places: [
        "microsoft-edge-stable",
        "microsoft-edge",
        ...onMac("Microsoft Edge"),
        ...onWindows("Microsoft/Edge/Application/msedge.exe"),
      ],
    },
  ]
}

/**
 * Playwright tells only where its whole Chromium belongs, in `chromium-REVISION/`. The headless shell of the same
 * revision lies beside that, in `chromium_headless_shell-REVISION/PLATFORM/`.
 */
async function playwrightShells(whole: string): Promise<Array<string>> {
  const [, registry, revision] = /^(.*[/\\])chromium-(\d+)[/\\]/.exec(whole) ?? []
  if (registry === undefined) return []
  const folder = `${registry}chromium_headless_shell-${revision}`
  const platforms = await readdir(folder).catch(() => [])
  return platforms.map((platform) => path.join(folder, platform, "chrome-headless-shell"))
}

async function playwrightCandidates(): Promise<Array<Candidate>> {
  const { chromium } = await import("playwright")
  // It throws on a platform that Playwright has no build for.
  const whole = await Promise.resolve()
    .then(() => chromium.executablePath())
    .catch(() => undefined)
  if (whole === undefined) return []
  return [
    { name: "Playwright's Chromium headless shell", places: await playwrightShells(whole), isShell: true },
    { name: "Playwright's Chromium", places: [whole] },
  ]
}

async function search(headed: boolean): Promise<FoundBrowser | undefined> {
  for (const { name, places, isShell } of [...(await playwrightCandidates()), ...systemCandidates()]) {
    if (headed && isShell) continue
    for (const place of places) {
      const found = await executable(place)
      if (found !== null) return { path: path.resolve(found), name }
    }
  }
  return undefined
}

/** The browser that CURBCUT_BROWSER names, else Playwright's, else the system's. With `headed`, one with windows. */
export const findBrowser: (options?: { readonly headed?: boolean }) => Effect.Effect<FoundBrowser, CurbcutError> =
  Effect.fnUntraced(function* ({ headed = false } = {}) {
    const named = process.env["CURBCUT_BROWSER"]
    if (named) {
      const found = yield* Effect.promise(() => executable(named))
      if (headed && /headless[-_]shell/.test(path.basename(found ?? ""))) {
        return yield* new CurbcutError({
          message: `CURBCUT_BROWSER is "${named}", which cannot show a window: it is headless. Set it to a whole Chromium, Chrome or Edge, or unset it to have one found.`,
        })
      }
      if (found !== null) return { path: path.resolve(found), name: "CURBCUT_BROWSER" }
      return yield* new CurbcutError({
        message: `CURBCUT_BROWSER is "${named}", which is not an executable file. Set it to the executable of a Chromium, or unset it to have one found.`,
      })
    }
    const found = yield* Effect.promise(() => search(headed))
    if (found !== undefined) return found
    const message = headed
      ? 'No browser that can show a window was found. Run "npx playwright install chromium", or install Chrome, Edge or Chromium.'
      : `No browser was found. ${HOW_TO_GET_A_BROWSER}`
    return yield* new CurbcutError({ message })
  })
