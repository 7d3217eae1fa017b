import type { BrowserContext } from "playwright"
import type { OriginStorage, SavedLogin } from "../../schemas/login.ts"

/** Session storage belongs to a tab, so Playwright leaves it out. */
async function sessionStorageOf(
  context: BrowserContext,
): Promise<Array<Pick<OriginStorage, "origin" | "sessionStorage">>> {
  const frames = context.pages().flatMap((page) => page.frames())
  const read = await Promise.allSettled(
    frames.map((frame) =>
      frame.evaluate(() => ({
        origin: window.origin,
        sessionStorage: Object.entries<string>(sessionStorage).map(([name, value]) => ({ name, value })),
      })),
    ),
  )
  // A sandboxed frame has no storage, and throws when asked for it.
  return read.flatMap((each) =>
    each.status === "fulfilled" && each.value.sessionStorage.length > 0 ? [each.value] : [],
  )
}

/** All that a context holds of a login. */
export async function saveLogin(context: BrowserContext): Promise<SavedLogin> {
  const sessions = await sessionStorageOf(context)
  const { cookies, origins } = await context.storageState({ indexedDB: true })
  const byOrigin = new Map<string, OriginStorage>(origins.map((stored) => [stored.origin, stored]))
  for (const session of sessions)
    byOrigin.set(session.origin, { localStorage: [], ...byOrigin.get(session.origin), ...session })
  return { cookies, origins: [...byOrigin.values()] }
}
