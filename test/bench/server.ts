import { fork } from "node:child_process"
import { once } from "node:events"

export interface Server {
  readonly origin: string
  /** When each page was first asked for, in milliseconds, in order. */
  loads(): Promise<Array<number>>
  forget(): Promise<unknown>
}

/** The manuals' server has its own process, so that neither side shares a thread with it. */
export async function withServer<Result>(use: (server: Server) => Promise<Result>): Promise<Result> {
  const child = fork(new URL("server-process.ts", import.meta.url))
  const reply = async <Reply>(): Promise<Reply> => (await once(child, "message"))[0]
  function ask(message: string): Promise<Array<number>> {
    child.send(message)
    return reply()
  }
  try {
    return await use({ origin: await reply<string>(), loads: () => ask("loads"), forget: () => ask("forget") })
  } finally {
    child.kill()
  }
}
