import { randomBytes } from "node:crypto"
import fs from "node:fs/promises"
import path from "node:path"
import { promisify } from "node:util"
import zlib from "node:zlib"
import { messageOf } from "../errors.ts"
import type { Secrets } from "../secrets/secrets.ts"
import type { Entry } from "./entry.ts"

// One file for each view: gzipped JSON, whose checksum shows any damage. A file is put in place whole, by renaming.

const FORMAT = 1
const OWN_FILE = /^[\da-f]{64}\.json\.gz(\.[\da-f]+)?$/
const PICTURE = /^evidence\/[\w-]+\.\w+$/
/** Unpacked. */
const LARGEST_ENTRY = 64 * 2 ** 20
export const KEPT = { bytes: 256 * 2 ** 20, milliseconds: 30 * 86_400_000 }

const [gzip, gunzip] = [promisify(zlib.gzip), promisify(zlib.gunzip)]

interface Label {
  readonly key: string
  readonly origin: string
}

/** Pictures lie beside the entry's text, which is searched for secrets and for the origin. */
interface Packed extends Label {
  readonly text: string
  readonly pictures: ReadonlyArray<string>
}

const filesOf = (entry: Entry): Array<{ name: string; bytes: unknown }> =>
  (entry.loads ?? []).flatMap(({ exhibits }) => exhibits.flatMap(({ files }) => files))

function pack(entry: Entry, label: Label): Packed {
  const pictures = filesOf(entry).map(({ bytes }) => Buffer.from(bytes as Uint8Array).toString("base64"))
  const loads = entry.loads?.map((seen) => ({
    ...seen,
    exhibits: seen.exhibits.map((exhibit) => ({ ...exhibit, files: exhibit.files.map(({ name }) => ({ name })) })),
  }))
  return { ...label, text: JSON.stringify({ ...entry, loads }), pictures }
}

function unpack(packed: Packed, { key, origin }: Label): Entry | undefined {
  if (packed.key !== key) return undefined
  // What was a link or a resource of another site is now one of this site's own.
  if (packed.origin !== origin && packed.text.includes(`${origin}/`)) return undefined
  const entry = JSON.parse(packed.text.replaceAll(packed.origin, origin)) as Entry
  // They are written out under these names.
  if (!filesOf(entry).every(({ name }) => PICTURE.test(name))) return undefined
  for (const [index, file] of filesOf(entry).entries())
    file.bytes = Buffer.from(packed.pictures[index] as string, "base64")
  return entry.namesHost && packed.origin !== origin ? undefined : entry
}

async function weigh(file: string): Promise<{ file: string; size: number; mtimeMs: number }> {
  // Another run may have just removed it.
  const { size, mtimeMs } = await fs.stat(file).catch(() => ({ size: 0, mtimeMs: 0 }))
  return { file, size, mtimeMs }
}

/** The entries in a folder. None of its faults is a fault of the run. */
export class Shelf {
  readonly #folder: string
  readonly #origin: string
  readonly #secrets: Secrets
  #complain: ((message: string) => void) | undefined

  constructor(folder: string, origin: string, secrets: Secrets, onNotice: (message: string) => void) {
    this.#folder = path.join(folder, `views-${FORMAT}`)
    this.#origin = origin
    this.#secrets = secrets
    this.#complain = onNotice
  }

  #fileOf(key: string): string {
    return path.join(this.#folder, `${key}.json.gz`)
  }

  async read(key: string): Promise<Entry | undefined> {
    try {
      const json = await gunzip(await fs.readFile(this.#fileOf(key)), { maxOutputLength: LARGEST_ENTRY })
      await fs.utimes(this.#fileOf(key), new Date(), new Date()).catch(() => {})
      return unpack(JSON.parse(json.toString()) as Packed, { key, origin: this.#origin })
    } catch {
      return undefined
    }
  }

  /** An entry that holds a secret is not written. */
  async write(key: string, entry: Entry): Promise<void> {
    const packed = pack(entry, { key, origin: this.#origin })
    if (!this.#secrets.isEmpty && this.#secrets.holdsAny(JSON.parse(packed.text))) return
    const draft = `${this.#fileOf(key)}.${randomBytes(6).toString("hex")}`
    try {
      await fs.mkdir(this.#folder, { recursive: true })
      await fs.writeFile(draft, await gzip(JSON.stringify(packed), { level: zlib.constants.Z_BEST_SPEED }))
      await fs.rename(draft, this.#fileOf(key))
    } catch (error) {
      this.#complain?.(`The cache cannot be written: ${messageOf(error)}. Name another folder with --cache-dir.`)
      this.#complain = undefined
    }
  }

  /** Removes what was used longest ago, and never a file that it did not write. */
  async prune(kept = KEPT): Promise<void> {
    const names = await fs.readdir(this.#folder).catch(() => [])
    const files = names.filter((name) => OWN_FILE.test(name)).map((name) => path.join(this.#folder, name))
    const weighed = await Promise.all(files.map(weigh))
    let bytes = 0
    for (const { file, size, mtimeMs } of weighed.sort((a, b) => b.mtimeMs - a.mtimeMs)) {
      bytes += size
      if (bytes > kept.bytes || Date.now() - mtimeMs > kept.milliseconds) await fs.rm(file).catch(() => {})
    }
  }
}
