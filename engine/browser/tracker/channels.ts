import { listen, now, spy, spyOnNew } from "./natives.ts"

// Sockets, event streams, workers and IndexedDB bring content by no request that ends. Nor does the browser say which
// responses the page is still reading.

/** How long a new channel has to deliver its first message, in milliseconds. */
const FIRST_MESSAGE = 2000
/** How long after a message another may follow. Messages past a channel's first seconds are a live feed. */
const NEXT_MESSAGE = 150
/** How long the body of a response may take, once the page has asked for the whole of it. */
const WHOLE_BODY = 10_000

const awaited = new Map<unknown, number>()

function expect(channel: EventTarget, messages: ReadonlyArray<string>): void {
  const deadline = now() + FIRST_MESSAGE
  awaited.set(channel, deadline)
  const heard = (): void => {
    if (now() < deadline) awaited.set(channel, now() + NEXT_MESSAGE)
  }
  for (const type of messages) listen(channel, type, heard)
}

function expectBody(reading: Promise<unknown>): void {
  const done = (): boolean => awaited.delete(reading)
  awaited.set(reading, now() + WHOLE_BODY)
  reading.then(done, done)
}

export function trackChannels(): void {
  for (const method of ["json", "text", "arrayBuffer", "blob"] as const)
    spy(Response.prototype, method, (_, __, reading) => expectBody(reading as Promise<unknown>))
  spyOnNew("WebSocket", (socket) => expect(socket, ["message", "close"]))
  spyOnNew("EventSource", (source) => expect(source, ["message", "error"]))
  spyOnNew("Worker", (worker) => expect(worker, ["message", "error"]))
  spy(IDBFactory.prototype, "open", (_, __, request) => expect(request as EventTarget, ["success", "error"]))
}

export function awaitsChannel(): boolean {
  awaited.forEach((until, channel) => {
    if (until <= now()) awaited.delete(channel)
  })
  return awaited.size > 0
}
