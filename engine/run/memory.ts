import { createCipheriv, createDecipheriv, hkdfSync, randomBytes } from "node:crypto"
import fs from "node:fs"
import path from "node:path"
import { gunzipSync, gzipSync } from "node:zlib"
import type { Memory } from "../../schemas/step/output.ts"
import { writeWhole } from "../files.ts"

// A file apart from the store, and encrypted, so that CI can carry it between jobs in a cache that others may read.

const CIPHER = "aes-256-gcm"
const NONCE_BYTES = 12
const TAG_BYTES = 16

export function memoryIn(stateFolder: string, step: string, key: string): Memory {
  const derive = (purpose: string): Buffer => Buffer.from(hkdfSync("sha256", key, step, purpose, 32))
  const file = path.join(stateFolder, "memory", derive("name").toString("hex", 0, 16))
  return {
    recall() {
      if (!fs.existsSync(file)) return undefined
      const bytes = fs.readFileSync(file)
      try {
        const decipher = createDecipheriv(CIPHER, derive("key"), bytes.subarray(0, NONCE_BYTES))
        decipher.setAuthTag(bytes.subarray(-TAG_BYTES))
        const gzip = Buffer.concat([decipher.update(bytes.subarray(NONCE_BYTES, -TAG_BYTES)), decipher.final()])
        return JSON.parse(gunzipSync(gzip).toString()) as unknown
      } catch {
        // A damaged file is as good as none.
        return undefined
      }
    },
    keep(value) {
      const nonce = randomBytes(NONCE_BYTES)
      const cipher = createCipheriv(CIPHER, derive("key"), nonce)
      const sealed = [cipher.update(gzipSync(JSON.stringify(value))), cipher.final()]
      return writeWhole(file, Buffer.concat([nonce, ...sealed, cipher.getAuthTag()]))
    },
  }
}
