import type { BrowserContext, Frame } from "playwright"
import { mergeLogins, type OriginStorage, type SavedLogin, type StorageItems } from "../../schemas/login.ts"

function readWebStorage(frame: Frame): Promise<OriginStorage> {
  return frame.evaluate(() => {
    const itemsOf = (storage: Storage): StorageItems =>
      Array.from({ length: storage.length }, (_, index) => {
        const name = storage.key(index) ?? ""
        return { name, value: storage.getItem(name) ?? "" }
      })
    return { origin: window.origin, localStorage: itemsOf(localStorage), sessionStorage: itemsOf(sessionStorage) }
  })
}

/** The local and session storage of the pages that are open. Reading it opens no tab. */
export async function storageInView(context: BrowserContext): Promise<Array<OriginStorage>> {
  // A page's frames are left out: the storage of another origin's is partitioned, and one that never loads would hang.
  const read = await Promise.allSettled(context.pages().map((page) => readWebStorage(page.mainFrame())))
  // A page of no origin, such as an error page, throws when asked for its storage.
  return read
    .flatMap((each) => (each.status === "fulfilled" ? [each.value] : []))
    .filter(({ localStorage, sessionStorage = [] }) => localStorage.length + sessionStorage.length > 0)
}

/** All that a context holds of a login. Session storage belongs to a tab, so Playwright leaves it out. */
export async function saveLogin(context: BrowserContext): Promise<SavedLogin> {
  const origins = await storageInView(context)
  return mergeLogins([{ cookies: [], origins }, await context.storageState({ indexedDB: true })])
}
