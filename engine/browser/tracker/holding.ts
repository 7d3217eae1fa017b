import { intercept, tellHeldBack } from "./natives.ts"
import type { Answers } from "./protocol.ts"

// Holds back what the browser's interception of requests does not see: sockets, shared workers and other tabs.

const { WeakSet } = globalThis
const held: Answers["held"] = { writes: [] }
const sharedPorts = new WeakSet<object>()
let hasSharedWorker = false
let isHolding = false
let passesForms = false

function holdCalls<Owner extends object>(
  owner: Owner,
  method: keyof Owner,
  describe: (self: Owner) => Answers["held"]["writes"][number] | undefined,
): void {
  intercept(owner, method, (call, parameters, self) => {
    const write = isHolding ? describe(self as Owner) : undefined
    return write ? void held.writes.push(write) : call(parameters)
  })
}

function submission(): Answers["held"]["writes"][number] {
  tellHeldBack("form")
  return { what: "a form", isOneWay: true }
}

function holdSubmission(event: Event): void {
  const { target, submitter } = event as SubmitEvent
  const method = submitter?.getAttribute("formmethod") ?? (target as Element).getAttribute("method")
  if (!isHolding || passesForms || method?.toLowerCase() === "dialog") return
  event.preventDefault()
  held.writes.push(submission())
}

function holdLink(target: unknown, event?: Event): boolean {
  if (!(target instanceof HTMLAnchorElement) || !/^(https?|blob|data):/.test(target.href)) return false
  const where = target.target || document.querySelector("base[target]")?.getAttribute("target") || "_self"
  if (!target.hasAttribute("download") && /^_(self|top|parent)$/i.test(where)) return false
  event?.preventDefault()
  held.navigation = target.href
  tellHeldBack("tab")
  return true
}

/** A `submit` event does not leave its shadow tree. */
const guardForms = (root: EventTarget): void => root.addEventListener("submit", holdSubmission, true)

function guardClick(event: Event): void {
  if (!isHolding) return
  for (const target of event.composedPath()) {
    if (target instanceof ShadowRoot) guardForms(target)
    holdLink(target, event)
  }
}

export function hold(): true {
  isHolding = true
  guardForms(window)
  window.addEventListener("click", guardClick, true)
  return true
}

export function holdButForms(): true {
  passesForms = true
  return hold()
}

export function release(): true {
  isHolding = false
  return true
}

export const heldSoFar = (): Answers["held"] => held

/** The wrappers go in before the page's scripts, which may keep a bound `send` of their own. */
export function prepareToHold(): void {
  const toSharedWorker = { what: "a message to a shared worker" }
  holdCalls(WebSocket.prototype, "send", ({ url }) => ({ what: `a message to ${url}` }))
  holdCalls(HTMLFormElement.prototype, "submit", () => (passesForms ? undefined : submission()))
  holdCalls(MessagePort.prototype, "postMessage", (port) => (sharedPorts.has(port) ? toSharedWorker : undefined))
  holdCalls(BroadcastChannel.prototype, "postMessage", () => (hasSharedWorker ? toSharedWorker : undefined))
  // It is sent once the page is gone, and with it the interception.
  if ("fetchLater" in window) holdCalls(window, "fetchLater", () => ({ what: "a deferred request", isOneWay: true }))

  globalThis.SharedWorker &&= new Proxy(SharedWorker, {
    construct(native, parameters, subclass) {
      if (isHolding) throw new DOMException("Shared workers are held back.", "SecurityError")
      const worker = Reflect.construct(native, parameters, subclass) as SharedWorker
      hasSharedWorker = true
      sharedPorts.add(worker.port)
      return worker
    },
  })

  // The click of a link that is in no document reaches no listener.
  intercept(HTMLElement.prototype, "click", (call, parameters, self) =>
    isHolding && holdLink(self) ? undefined : call(parameters),
  )
  intercept(HTMLFormElement.prototype, "requestSubmit", (call, parameters, form) => {
    const root = (form as Node).getRootNode()
    if (isHolding && root !== document) guardForms(root)
    return call(parameters)
  })
}
