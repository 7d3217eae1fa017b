import fs from "node:fs/promises"
import path from "node:path"
import writeFileAtomic from "write-file-atomic"

/** Replaces a file whole or not at all, and makes its folder if need be. */
export async function writeWhole(file: string, content: string | Uint8Array, mode?: number): Promise<void> {
  await fs.mkdir(path.dirname(file), { recursive: true })
  await writeFileAtomic(file, typeof content === "string" ? content : Buffer.from(content), { mode })
}
