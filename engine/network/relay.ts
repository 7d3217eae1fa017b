import { Socket } from "node:net"
import type { Duplex } from "node:stream"

/** Passes on all that either side sends, and its end. */
export function join(a: Duplex, b: Duplex): void {
  relay(a, b)
  relay(b, a)
}

function relay(from: Duplex, to: Duplex): void {
  // A reset passed on as an orderly close would make half a response look whole.
  const close = (): unknown => (from.readableEnded ? to.end(() => to.destroy()) : reset(to))
  if (from.closed) close()
  else from.once("close", close).pipe(to)
}

function reset(stream: Duplex): void {
  const isPlainTcp = stream instanceof Socket && !("encrypted" in stream)
  if (isPlainTcp && !stream.destroyed) stream.resetAndDestroy()
  else stream.destroy()
}

/** Exactly `size` bytes. Whatever follows them stays in the stream. */
export function read(client: Duplex, size: number): Promise<Buffer> {
  if (size === 0) return Promise.resolve(Buffer.alloc(0))
  return new Promise((resolve, reject) => {
    const attempt = (): void => {
      const bytes = client.read(size) as Buffer | null
      if (bytes === null && !client.destroyed) return
      client.off("readable", attempt).off("close", attempt)
      if (bytes?.length === size) resolve(bytes)
      else reject(new Error("The client left during the handshake."))
    }
    client.on("readable", attempt).on("close", attempt)
    attempt()
  })
}
