export interface Body {
  readonly bytes: Buffer
  /** Whether the body went on past the limit. */
  readonly cut: boolean
}

/** The first `limit` bytes of a response, for steps that fetch: a body may be huge, or never end. */
export async function readBody(response: Response, limit: number): Promise<Body> {
  const chunks: Array<Uint8Array> = []
  let size = 0
  for await (const chunk of response.body ?? []) {
    chunks.push(chunk)
    size += chunk.length
    if (size > limit) break
  }
  return { bytes: Buffer.concat(chunks, Math.min(size, limit)), cut: size > limit }
}
