import { hash } from "node:crypto"
import type { BrowserContext, CDPSession } from "playwright"

/** In bytes: how much of a page's responses the browser holds for `Received`. A page with more is never reused. */
export const BODY_BUFFERS = { maxTotalBufferSize: 64 * 2 ** 20, maxResourceBufferSize: 16 * 2 ** 20 }

export interface Head {
  readonly status: number
  readonly headers: Readonly<Record<string, string>>
}

export interface Body {
  readonly digest: string
  /** The browser hands text over decoded. This says that the digest is that of the server's bytes all the same. */
  readonly isExact: boolean
  /** Whether it names the site's host, and so would mean something else on another. */
  readonly namesHost: boolean
  /** Of a document alone. */
  readonly source?: string
}

/** One request, or one hop of it, and its answer. With no `head`, it failed. */
export interface Exchange {
  readonly url: string
  readonly type: string
  readonly request: { readonly method: string; readonly headers: Head["headers"]; readonly postData?: string }
  readonly head?: Head
  /** Absent where the browser makes no use of it. */
  readonly body?: Body
}

type Answer = Pick<Exchange, "head" | "body">

interface Watched extends Omit<Exchange, keyof Answer> {
  readonly id: string
  head?: Head & { readonly mimeType: string }
  end?: "finished" | "failed" | "redirected"
  /** The browser used the copy that it had. */
  isFromCache?: boolean
  copy?: Copy
  bytes: number
}

/** Nothing that answers these reaches the page. */
const UNHEEDED = new Set(["Ping", "Prefetch", "Preflight", "CSPViolationReport", "Manifest"])
const READ_ON_ERROR = new Set(["Document", "XHR", "Fetch"])

/** What the browser's cache holds for an address. */
interface Copy {
  readonly head: Watched["head"]
  /** So that a resource which pages share is read once. */
  answer?: Promise<Answer>
}

/** The tabs of a context share its cache. */
const copiesIn = new WeakMap<BrowserContext, Map<string, Copy>>()

/** What a tab has been sent since its last visit, by content. Bodies are read from the browser, and not from the site. */
export class Received {
  readonly #session: CDPSession
  readonly #host: string
  readonly #byId = new Map<string, Watched>()
  #watched: Array<Watched> = []

  constructor(session: CDPSession, context: BrowserContext, origin: string) {
    const copies = copiesIn.get(context) ?? new Map<string, Copy>()
    copiesIn.set(context, copies)
    this.#session = session
    this.#host = new URL(origin).host
    const update = (id: string, change: Partial<Watched>): void => void Object.assign(this.#byId.get(id) ?? {}, change)
    session.on("Network.requestWillBeSent", ({ requestId: id, type = "Other", request, redirectResponse }) => {
      if (redirectResponse) update(id, { head: redirectResponse, end: "redirected" })
      const isIcon = type === "Other" && request.url.includes("/favicon.")
      if (UNHEEDED.has(type) || isIcon || !request.url.startsWith("http")) return void this.#byId.delete(id)
      const watched = { id, url: request.url, type, request, bytes: 0 }
      this.#byId.set(id, watched)
      this.#watched.push(watched)
    })
    session.on("Network.requestServedFromCache", ({ requestId }) => update(requestId, { isFromCache: true }))
    session.on("Network.responseReceivedExtraInfo", ({ requestId, statusCode }) => {
      if (statusCode === 304) update(requestId, { isFromCache: true })
    })
    session.on("Network.responseReceived", ({ requestId, response }) => {
      const watched = this.#byId.get(requestId)
      if (!watched) return
      // A 304 is reported with its own headers, where the page gets those of the copy.
      const isCopy = watched.isFromCache === true || response.fromDiskCache === true || response.status === 304
      const { status, headers, mimeType } = response
      watched.copy = (isCopy ? copies.get(watched.url) : undefined) ?? { head: { status, headers, mimeType } }
      watched.head = watched.copy.head
      if (watched.type !== "Document") copies.set(watched.url, watched.copy)
    })
    session.on("Network.dataReceived", ({ requestId, dataLength }) => {
      const watched = this.#byId.get(requestId)
      if (watched) watched.bytes += dataLength
    })
    session.on("Network.loadingFinished", ({ requestId }) => update(requestId, { end: "finished" }))
    session.on("Network.loadingFailed", ({ requestId }) => update(requestId, { end: "failed" }))
  }

  /** Rejects if the content of any response cannot be known. */
  exchanges(): Promise<Array<Exchange>> {
    return Promise.all(
      this.#watched.map(async (watched) => {
        const { url, type, request, end } = watched
        if (type === "Media") throw new Error(`${url} is read only in part.`)
        if (end === undefined) throw new Error(`${url} is still arriving.`)
        return { url, type, request, ...(await this.#answerOf(watched)) }
      }),
    )
  }

  #answerOf(watched: Watched): Promise<Answer> {
    const { copy, end } = watched
    if (!copy || end !== "finished") return this.#read(watched)
    return (copy.answer ??= this.#read(watched).catch((error: unknown) => {
      // The page may have been left meanwhile, and the next may yet read it.
      copy.answer = undefined
      throw error
    }))
  }

  async #read({ id, url, type, head, end, bytes }: Watched): Promise<Answer> {
    if (!head) return {}
    // An image is shown whatever its status.
    const isRefusal = head.status >= 400 && !READ_ON_ERROR.has(type) && !head.mimeType.startsWith("image/")
    if (end === "redirected" || isRefusal || head.status === 204) return { head }
    if (end === "failed") throw new Error(`${url} broke off.`)
    const { body, base64Encoded } = await this.#session.send("Network.getResponseBody", { requestId: id })
    if (body === "" && bytes > 0) throw new Error(`The browser has not kept ${url}.`)
    const content = Buffer.from(body, base64Encoded ? "base64" : "utf8")
    return {
      head,
      body: {
        digest: hash("sha256", content),
        isExact: base64Encoded || content.length === body.length || content.length === bytes,
        namesHost: content.includes(this.#host),
        source: type === "Document" && !base64Encoded ? body : undefined,
      },
    }
  }

  clear(): void {
    this.#watched = []
    this.#byId.clear()
  }
}
