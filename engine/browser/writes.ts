import { setTimeout as sleep } from "node:timers/promises"
import type { CDPSession, Page, Worker } from "playwright"
import type { PageScript } from "../../schemas/frame.ts"
import type { Held, HoldOptions, Write } from "../../schemas/step.ts"
import { isAnswered, isWrite } from "../../schemas/writes.ts"
import { isDestructive } from "../site/destructive.ts"
import type { Documents } from "./documents.ts"
import holdingSource from "./page/holding.ts?script"
import type * as Holding from "./page/holding.ts"

const holding: PageScript<typeof Holding> = { source: holdingSource }

interface Asked {
  readonly method: string
  readonly url: string
}

function mustStop({ method, url }: Asked): boolean {
  const address = /^https?:/.test(url) ? URL.parse(url) : null
  return isWrite(method) || (address !== null && isDestructive({ url: address, name: "" }))
}

interface HeldWorker {
  curbcutHeld?: Array<string>
  curbcutSend?: WebSocket["send"]
}

/** Runs in a worker, where the tracker does not. Gives the addresses of the messages that it has held back so far. */
function holdSockets(): Array<string> {
  const worker = globalThis as HeldWorker
  const held = (worker.curbcutHeld ??= [])
  // oxlint-disable-next-line typescript/unbound-method -- it is only put back
  worker.curbcutSend ??= WebSocket.prototype.send
  WebSocket.prototype.send = function (this: WebSocket): void {
    held.push(this.url)
  }
  return held
}

function releaseSockets(): void {
  WebSocket.prototype.send = (globalThis as HeldWorker).curbcutSend ?? Reflect.get(WebSocket.prototype, "send")
}

const holdSocketsOf = (worker: Worker): Promise<Array<string>> => worker.evaluate(holdSockets).catch(() => [])

/** How long a page has to be left, in milliseconds. One that hangs never is. */
const LEAVING = 4000

/** Keeps one tab from changing any data, from `begin` to `release`, or to the end of the tab's life. */
export class WriteHold {
  readonly #page: Page
  readonly #session: CDPSession
  readonly #documents: Documents
  /** By the request's id, since both the page and the interception may tell of it. */
  readonly #requests = new Map<string, Write>()
  readonly #holdWorker = (worker: Worker): void => {
    this.#mayLeak = true
    void holdSocketsOf(worker)
  }
  /** The page tells of a request as it makes it. On a busy machine the interception may do so much later. */
  readonly #watchRequest = (sent: { requestId: string; request: Asked; type?: string }): void =>
    void this.stops(sent.requestId, sent.request, sent.type ?? "Other")
  /** A write may still be on its way to the interception. A worker does not tell of its requests here. */
  #mayLeak = false
  #script = ""
  #ended: Promise<void> | undefined

  constructor(page: Page, session: CDPSession, documents: Documents) {
    this.#page = page
    this.#session = session
    this.#documents = documents
  }

  async begin({ passesForms }: HoldOptions): Promise<void> {
    const hold = passesForms ? "holdButForms" : "hold"
    this.#page.on("worker", this.#holdWorker)
    this.#session.on("Network.requestWillBeSent", this.#watchRequest)
    this.#mayLeak = this.#page.workers().length > 0
    const [, { identifier }] = await Promise.all([
      this.#session.send("Fetch.enable", { patterns: [{ urlPattern: "*" }] }),
      this.#session.send("Page.addScriptToEvaluateOnNewDocument", { source: `(${holdingSource}).${hold}({ window })` }),
      ...this.#page.workers().map(holdSocketsOf),
      // A frame may go away at any time.
      Promise.allSettled(this.#documents.all.map((frame) => frame.call(holding, hold))),
    ])
    this.#script = identifier
  }

  async release(): Promise<void> {
    this.#page.off("worker", this.#holdWorker)
    this.#session.off("Network.requestWillBeSent", this.#watchRequest)
    await this.#session.send("Page.removeScriptToEvaluateOnNewDocument", { identifier: this.#script })
    await Promise.allSettled([
      ...this.#page.workers().map((worker) => worker.evaluate(releaseSockets)),
      ...this.#documents.all.map((frame) => frame.call(holding, "release")),
    ])
  }

  /** Whether a request must not be sent. Such a one is noted. */
  stops(id: string, request: Asked, type: string): boolean {
    if (!mustStop(request)) return false
    this.#mayLeak = true
    this.#requests.set(id, { what: `${request.method} ${request.url}`, isOneWay: !isAnswered(type) })
    return true
  }

  async held(): Promise<Held> {
    const [inFrames, inWorkers] = await Promise.all([
      Promise.all(this.#documents.all.map((frame) => frame.call(holding, "held").catch(() => undefined))),
      Promise.all(this.#page.workers().map(holdSocketsOf)),
    ])
    const writes = [
      ...this.#requests.values(),
      ...inFrames.flatMap((each) => each?.writes ?? []),
      ...inWorkers.flat().map((url) => ({ what: `a message to ${url}` })),
    ]
    return {
      // A query may hold a token.
      writes: writes.map((write) => ({ ...write, what: write.what.replace(/\?.*/s, "") })),
      navigation: inFrames.find((each) => each?.navigation)?.navigation,
    }
  }

  /** Silences the page, has `leave` leave it, and lets go. False, with the hold still on, if that could let a write out. */
  async endBy(leave: () => Promise<void>): Promise<boolean> {
    if (this.#mayLeak || this.#ended) return false
    await this.#session.send("Emulation.setScriptExecutionDisabled", { value: true })
    await leave()
    if (this.#mayLeak) return false
    await this.#session.send("Emulation.setScriptExecutionDisabled", { value: false })
    await this.release()
    return true
  }

  /**
   * Call it before the tab is closed. The browser lets go of the requests that it holds when the session ends, and what
   * a page sends as it unloads comes later still. So the page is silenced and left first.
   */
  async end(): Promise<void> {
    const leave = async (): Promise<void> => {
      await this.#session.send("Emulation.setScriptExecutionDisabled", { value: true })
      await this.#page.goto("about:blank", { waitUntil: "commit", timeout: 0 })
    }
    this.#ended ??= Promise.race([leave().catch(() => {}), sleep(LEAVING, undefined, { ref: false })])
    await this.#ended
  }
}
