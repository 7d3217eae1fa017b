import { once } from "node:events"
import net, { type Socket } from "node:net"

/** Opens a TCP connection to an IP address, or gives up when `signal` aborts. */
export type Dialer = (address: string, port: number, signal: AbortSignal) => Promise<Socket>

/** RFC 8305, section 5. */
const HEAD_START_MS = 250

export const systemDialer: Dialer = async (address, port, signal) => {
  const socket = net.connect({ host: address, port, noDelay: true })
  try {
    await once(socket, "connect", { signal })
    return socket
  } catch (error) {
    socket.destroy()
    throw error
  }
}

/**
 * Connects to whichever address answers first, giving each a head start on the next. Node's `autoSelectFamily` drops
 * one attempt when it starts another, and so never reaches a distant server whose later addresses are dead.
 * Rejects with an `AggregateError`.
 */
export function connectToAny(
  addresses: ReadonlyArray<string>,
  connect: (address: string, signal: AbortSignal) => Promise<Socket>,
  signal: AbortSignal,
): Promise<Socket> {
  const won = new AbortController()
  const over = AbortSignal.any([signal, won.signal])
  const waiting = [...addresses]
  const errors: Array<unknown> = []
  let timer: NodeJS.Timeout | undefined

  return new Promise((resolve, reject) => {
    const succeed = (socket: Socket): void => {
      if (over.aborted) return void socket.destroy()
      resolve(socket)
      won.abort()
    }
    const fail = (error: unknown): void => {
      errors.push(error)
      tryNext()
    }
    const tryNext = (): void => {
      clearTimeout(timer)
      if (over.aborted || errors.length === addresses.length) return reject(new AggregateError(errors))
      const address = waiting.shift()
      if (address === undefined) return
      timer = setTimeout(tryNext, HEAD_START_MS)
      connect(address, over).then(succeed, fail)
    }
    over.addEventListener("abort", tryNext)
    tryNext()
  })
}
