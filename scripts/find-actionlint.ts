import path from "node:path"
import which from "which"

/** Where set-up puts conda-forge's build. */
export const OWN_ACTIONLINT: string = path.resolve(import.meta.dirname, "../.cache/actionlint")

export function findActionlint(): string | undefined {
  const folders = [path.join(OWN_ACTIONLINT, "bin"), process.env["PATH"]].join(path.delimiter)
  return which.sync("actionlint", { nothrow: true, path: folders }) ?? undefined
}
