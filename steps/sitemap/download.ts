import { promisify } from "node:util"
import { gunzip } from "node:zlib"
import { readBody } from "../../schemas/response-body.ts"
import { sentenceOf } from "../../schemas/sentence.ts"
import type { SourceContext } from "../../schemas/step.ts"

/** The protocol's limit for one file, unpacked: https://www.sitemaps.org/protocol.html */
const MAX_BYTES = 50 * 1024 * 1024
const TOO_LARGE = "is larger than the 50 MB that a sitemap may be, unpacked. Split it, and list the parts in an index."
const CHECK_ADDRESS = "Check the address, or name the right one in the sitemap step."

/** A `fault` completes the sentence "The sitemap ...". */
export type Download = { readonly text: string; readonly finalUrl: string } | { readonly fault: string }

/** By its first bytes (RFC 1952), since servers label gzipped sitemaps in every way. */
const isGzip = (bytes: Uint8Array): boolean => bytes[0] === 0x1f && bytes[1] === 0x8b

async function unpack(bytes: Buffer): Promise<Buffer | { fault: string }> {
  try {
    return await promisify(gunzip)(bytes, { maxOutputLength: MAX_BYTES })
  } catch (thrown) {
    if (thrown instanceof RangeError) return { fault: TOO_LARGE }
    return { fault: `is a damaged gzip file: ${sentenceOf(thrown)} Generate it again.` }
  }
}

export async function download(url: string, fetch: SourceContext["fetch"]): Promise<Download> {
  try {
    const response = await fetch(url)
    if (!response.ok) {
      await response.body?.cancel()
      return { fault: `answered ${response.status}. ${CHECK_ADDRESS}` }
    }
    const { bytes, cut } = await readBody(response, MAX_BYTES)
    if (cut) return { fault: TOO_LARGE }
    const content = isGzip(bytes) ? await unpack(bytes) : bytes
    if ("fault" in content) return content
    return { text: new TextDecoder().decode(content), finalUrl: response.url || url }
  } catch (thrown) {
    return { fault: `could not be read: ${sentenceOf(thrown)} ${CHECK_ADDRESS}` }
  }
}
