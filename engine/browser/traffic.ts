import type { CDPSession } from "playwright"
import { type Block, WITHHELD } from "../network/blocks.ts"

export interface Request {
  url: string
  /** Before any redirect. */
  readonly askedUrl: string
  /** After any redirect. */
  method: string
  readonly type: string
  readonly frameId: string | undefined
  readonly loaderId: string
  /** The loader id of the page that the tab showed when it was sent. */
  readonly sentFrom: string | undefined
  /** The same for each request of one poll. */
  readonly key: string
  readonly started: number
  /** When the last byte came. */
  heard?: number
  response?: { readonly status: number; readonly mimeType: string; readonly headers: Readonly<Record<string, string>> }
  /** The browser's error, such as `net::ERR_CONNECTION_RESET`. */
  error?: string
  done: boolean
}

export interface TrafficRules {
  /** Whether an address is the site's own, as opposed to a third party's. */
  readonly isOwn: (url: URL) => boolean
  /** Says in plain words why a request failed. */
  readonly explain: (url: URL, error: string) => string
  /** Present if the guard has refused the address's host and port. */
  readonly blockOf: (url: URL) => Block | undefined
  /** The keys of requests that earlier pages of the run waited for in vain. */
  readonly endless: Set<string>
}

/** How long a request is waited for, in milliseconds. Scripts, styles, frames and data get all the time there is. */
const PATIENCE = { picture: 3000, silentBody: 3000, stream: 1000 }
/** A request that has been answered this often, over this many milliseconds, is a poll. A short job is done by then. */
const POLL = { answers: 2, span: 3000 }
const DATA = new Set(["XHR", "Fetch"])
const AWAITED = new Set(["Document", "Stylesheet", "Script", "Font", "Image", ...DATA])
const STREAM = /^text\/event-stream|^multipart\/x-mixed-replace|ndjson/

/** Time stamps and random numbers defeat caches, and are not what a request is about. */
const withoutNonces = (text: string): string => text.replace(/0\.\d{6,}|\d{10,}/g, "")

const isFault = (status: number): boolean => status >= 500 || status === 429

/** The requests of one tab: which are worth waiting for, and which the page has lost. */
export class Traffic {
  readonly #rules: TrafficRules
  readonly #inFlight = new Map<string, Request>()
  readonly #answered = new Map<string, { count: number; since: number }>()
  readonly #lost = new Map<string, Request>()
  /** By loader id, which is also the id of a document's request. */
  readonly #documents = new Map<string, Request>()
  #shown: string | undefined
  /** Each address that a form has asked for with a GET, after the loader id of the form's page. */
  readonly #queries = new Set<string>()
  /** Grows whenever a request that matters starts or ends. */
  activity = 0
  /** The names of the cookies that servers have set. */
  readonly cookiesSet = new Set<string>()

  constructor(session: CDPSession, rules: TrafficRules, onChange: () => void) {
    this.#rules = rules
    const end = (requestId: string, error?: string): void => {
      const request = this.#inFlight.get(requestId)
      if (request) this.#end(requestId, request, error)
      onChange()
    }
    session.on("Network.requestWillBeSent", ({ requestId, loaderId, frameId, type = "", request }) => {
      // A worker's script has no loader, and its end is reported to the worker alone.
      if (!AWAITED.has(type) || loaderId === "" || !request.url.startsWith("http")) return
      const redirected = this.#inFlight.get(requestId)
      if (redirected) Object.assign(redirected, { url: request.url, method: request.method })
      else {
        const key = withoutNonces(`${request.method} ${request.url} ${request.postData ?? ""}`)
        this.#start(requestId, {
          url: request.url,
          askedUrl: request.url,
          method: request.method,
          type,
          frameId,
          loaderId,
          sentFrom: this.#shown,
          key,
          started: performance.now(),
          done: false,
        })
      }
    })
    session.on("Network.responseReceived", ({ requestId, response: { status, mimeType, headers } }) => {
      const request = this.#inFlight.get(requestId)
      if (!request) return
      const named = Object.entries(headers).map(([name, value]) => [name.toLowerCase(), value] as const)
      request.response = { status, mimeType, headers: Object.fromEntries(named) }
      request.heard = performance.now()
    })
    session.on("Network.responseReceivedExtraInfo", ({ headers }) => {
      const lines = Object.entries(headers).find(([name]) => name.toLowerCase() === "set-cookie")?.[1]
      for (const line of lines?.split("\n") ?? []) this.cookiesSet.add(line.split("=", 1).join("").trim())
    })
    session.on("Network.dataReceived", ({ requestId }) => {
      const request = this.#inFlight.get(requestId)
      if (request) request.heard = performance.now()
    })
    session.on("Network.loadingFinished", ({ requestId }) => end(requestId))
    session.on("Network.loadingFailed", ({ requestId, errorText, canceled, blockedReason, corsErrorStatus }) => {
      // What the page called off, or its own policies refuse, is just as every visitor has it.
      const isOwnDoing = canceled === true || blockedReason !== undefined || corsErrorStatus !== undefined
      end(requestId, isOwnDoing ? undefined : errorText)
    })
    session.on("Page.frameDetached", ({ frameId }) => this.#forget((request) => request.frameId === frameId))
    session.on("Page.frameRequestedNavigation", ({ reason, url }) => {
      if (reason === "formSubmissionGet") this.#queries.add(`${this.#shown} ${url.replace(/#.*/, "")}`)
    })
    session.on("Page.frameNavigated", ({ frame }) => {
      if (frame.parentId === undefined) this.#shown = frame.loaderId
      const isWithin = (request: Request): boolean => frame.parentId === undefined || request.frameId === frame.id
      this.#forget((request) => isWithin(request) && request.loaderId !== frame.loaderId)
    })
  }

  #start(requestId: string, request: Request): void {
    this.#inFlight.set(requestId, request)
    if (request.type === "Document") this.#documents.set(request.loaderId, request)
    if (!this.#isPoll(request)) this.activity++
  }

  #end(requestId: string, request: Request, error: string | undefined): void {
    this.#inFlight.delete(requestId)
    if (!this.#isPoll(request)) this.activity++
    request.done = true
    request.error = error
    const { count = 0, since = request.started } = this.#answered.get(request.key) ?? {}
    this.#answered.set(request.key, { count: count + 1, since })
    if (error !== undefined || isFault(request.response?.status ?? 0) || request.response?.headers[WITHHELD])
      this.#lost.set(request.key, request)
    else this.#lost.delete(request.key)
  }

  #forget(isGone: (request: Request) => boolean): void {
    for (const requests of [this.#inFlight, this.#lost]) {
      for (const [key, request] of requests) if (isGone(request)) requests.delete(key)
    }
  }

  #isPoll({ key, type, started }: Request): boolean {
    const { count = 0, since = started } = this.#answered.get(key) ?? {}
    return type !== "Document" && count >= POLL.answers && started - since >= POLL.span
  }

  #awaitedUntil(request: Request): number {
    const { type, started, heard, response } = request
    if (this.#isPoll(request)) return 0
    if (this.isEndless(request) || STREAM.test(response?.mimeType ?? "")) return started + PATIENCE.stream
    if (type === "Image" || type === "Font") return started + PATIENCE.picture
    // The browser reports no end for a response that the page never reads. The tracker knows of those that it does.
    return type === "Fetch" && heard !== undefined ? heard + PATIENCE.silentBody : Infinity
  }

  /** Milliseconds until no request is worth waiting for, if none ends before. */
  busyFor(): number {
    const until = this.#inFlight.values().reduce((latest, request) => Math.max(latest, this.#awaitedUntil(request)), 0)
    return Math.max(0, until - performance.now())
  }

  get isPolling(): boolean {
    return this.#inFlight.values().some((request) => this.#isPoll(request))
  }

  /** What is still in flight, polls aside. */
  get unanswered(): Array<Request> {
    return [...this.#inFlight.values()].filter((request) => !this.#isPoll(request))
  }

  /** Whether the page is not as its visitors see it without this request: any stylesheet, or its own script or data. */
  isEssential({ type, url }: Request): boolean {
    return type === "Stylesheet" || ((type === "Script" || DATA.has(type)) && this.#rules.isOwn(new URL(url)))
  }

  isEndless({ key }: Request): boolean {
    return this.#rules.endless.has(key)
  }

  /** Whether a frame has asked for a document that has not begun to arrive. */
  isNavigating(frameId: string): boolean {
    return this.unanswered.some((each) => each.type === "Document" && each.frameId === frameId && !each.response)
  }

  /** Whether a frame may yet show another document than this one: a late answer, or the browser's error page. */
  mayReplace({ id, loaderId }: { readonly id: string; readonly loaderId: string }): boolean {
    const request = this.#lastDocumentOf(id)
    return request !== undefined && request.loaderId !== loaderId && (!request.done || request.error !== undefined)
  }

  #lastDocumentOf(frameId: string): Request | undefined {
    return [...this.#documents.values()].findLast((each) => each.frameId === frameId)
  }

  isData({ type }: Request): boolean {
    return DATA.has(type)
  }

  get lost(): Array<Request> {
    return [...this.#lost.values()].filter((request) => this.isEssential(request))
  }

  /** What the site's own servers failed to deliver, frames included. */
  get ownLosses(): Array<Request> {
    const matters = (request: Request): boolean =>
      (this.isEssential(request) || request.type === "Document") && !this.isBlocked(request)
    return [...this.#lost.values()].filter((request) => matters(request) && this.#rules.isOwn(new URL(request.url)))
  }

  /** Whether Curbcut itself kept it from the page, so that another try is of no use. */
  isBlocked({ url, response }: Pick<Request, "url" | "response">): boolean {
    return (response?.headers[WITHHELD] ?? this.#rules.blockOf(new URL(url))) !== undefined
  }

  learnEndless({ key }: Request): void {
    this.#rules.endless.add(key)
  }

  explain(url: string, error: string): string {
    return this.#rules.explain(new URL(url), error)
  }

  /** The request for a document, by the loader id that the browser gives its navigation. */
  document(loaderId: string): Request | undefined {
    return this.#documents.get(loaderId)
  }

  /** Whether a document's request is that of a form, and no redirect has turned it into a plain load. */
  isSubmission({ method, sentFrom, url }: Request): boolean {
    return method === "POST" || this.#queries.has(`${sentFrom} ${url}`)
  }

  faultOf({ url, error, response, done }: Request): string | undefined {
    if (response?.headers[WITHHELD]) return response.headers[WITHHELD]
    if (response && isFault(response.status)) return `the server answered ${response.status}`
    if (error !== undefined) return this.explain(url, error)
    return done ? undefined : "it never finished loading"
  }

  faultOfFrame(frameId: string): string | undefined {
    const request = this.#lastDocumentOf(frameId)
    return request && this.faultOf(request)
  }

  clear(): void {
    for (const map of [this.#inFlight, this.#answered, this.#lost, this.#documents, this.#queries, this.cookiesSet])
      map.clear()
  }
}
