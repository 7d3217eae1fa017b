import fs from "node:fs"
import path from "node:path"

// Where a store is: the folder that holds an SQLite file, or the address of a PostgreSQL database.

/** In the working folder. */
export const STATE_FOLDER = ".curbcut"

/** Whether other machines can reach it. */
export const isShared = (location: string): boolean => /^postgres(ql)?:\/\//i.test(location)

export const storeFile = (folder: string): string => path.join(folder, "store.db")

/** A database is taken to be there. Opening it tells. */
export const hasStore = (location: string): boolean => isShared(location) || fs.existsSync(storeFile(location))

export function withoutPassword(address: string): string {
  const url = new URL(address)
  url.password = ""
  for (const name of ["password", "sslpassword"]) url.searchParams.delete(name)
  return url.href
}

/** For text that may quote an address that was given in the wrong place. It may be ill formed, or have become a path. */
export const withoutPasswords = (text: string): string =>
  text
    .replace(/(postgres(?:ql)?:[/\\]+[^\s:@]*):\S*@/gi, "$1@")
    .replace(/(postgres(?:ql)?:\S*password=)[^\s&"]+/gi, "$1…")
