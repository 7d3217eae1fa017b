import fs from "node:fs"
import path from "node:path"
import { messageOf } from "../errors.ts"
import { readAuthorities, readClient } from "../network/certificates.ts"
import type { RecipeFile } from "./files.ts"
import type { Report } from "./problems.ts"
import type { NetworkSettings } from "./recipe.ts"
import { dataOf, isText, show, valueAt, type Path, type Value } from "./value.ts"

/** Resolves the paths under `network`, which the schema has passed, and tries the files. */
export function resolveNetwork(settings: Value, files: ReadonlyArray<RecipeFile>, report: Report): NetworkSettings {
  const at = (...keys: Path): Value | undefined => valueAt(settings, ["network", ...keys])
  const written = dataOf(at() ?? { content: new Map() }) as NetworkSettings
  let areAllThere = true

  function fileAt(...keys: Path): string | undefined {
    const value = at(...keys)
    if (!value || !isText(value)) return undefined
    const { folder = "" } = files.findLast(({ root }) => valueAt(root, ["network", ...keys])?.content) ?? {}
    const file = path.resolve(folder, value.content.trim())
    if (fs.existsSync(file) && fs.statSync(file).isFile()) return file
    // A key that was given in place of its path must not be printed.
    const subject = value.content.includes("-----") ? "a file's content" : show(value)
    report(
      `network.${keys.join(".")} is ${subject}, and no file has that path. Give a path from the recipe.`,
      value.place,
    )
    areAllThere = false
    return undefined
  }

  function attempt(key: string, read: () => unknown): void {
    try {
      if (areAllThere) read()
    } catch (error) {
      report(messageOf(error), at(key)?.place)
    }
  }

  const ca = fileAt("ca")
  if (ca !== undefined) attempt("ca", () => readAuthorities(ca))
  if (written.clientCertificate === undefined) return { ca, selfSigned: written.selfSigned }

  const [cert, key, pfx] = ["cert", "key", "pfx"].map((name) => fileAt("clientCertificate", name))
  const { passphrase } = written.clientCertificate
  const clientCertificate = { passphrase, ...(pfx === undefined ? { cert, key: key ?? cert } : { pfx }) }
  attempt("clientCertificate", () => {
    if ((pfx === undefined) === (cert === undefined) || (pfx !== undefined && key !== undefined)) {
      throw new Error('network.clientCertificate takes either "cert" with its "key", or "pfx".')
    }
    readClient(clientCertificate)
  })
  return { ca, clientCertificate, selfSigned: written.selfSigned }
}
