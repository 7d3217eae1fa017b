import { Agent, fetch, ProxyAgent, type Dispatcher, type RequestInit } from "undici"
import { messageOf } from "../errors.ts"
import { bareHost, portOf } from "../network/hosts.ts"
import { isProxied, proxyFor } from "../network/proxies.ts"
import type { Environment } from "../recipe/variables.ts"
import type { Client, Completion, Request } from "./client.ts"
import { foreign, setbackOf, unreachable, type Setback } from "./faults.ts"
import type { Endpoint } from "./providers.ts"

/** The caller has the deadline. undici's own, five minutes, is too short for a model on a processor. */
const PATIENT = { headersTimeout: 0, bodyTimeout: 0, maxResponseSize: 8_000_000 }

const THIS_MACHINE = /^(localhost|127(\.\d+){3}|0\.0\.0\.0|::1)$/

const dispatchers = new Map<string, Dispatcher>()

/** One for each route, so that connections are reused. An idle one does not keep the process alive. */
function dispatcherFor(url: URL, env: Environment): Dispatcher {
  const host = bareHost(url.hostname)
  const isDirect = THIS_MACHINE.test(host) || !isProxied(env, host, portOf(url))
  const proxy = isDirect ? undefined : proxyFor(env, url.protocol === "https:")
  const route = JSON.stringify(proxy ?? null)
  const made = (): Dispatcher => {
    if (!proxy) return new Agent(PATIENT)
    const authority = `${proxy.host.includes(":") ? `[${proxy.host}]` : proxy.host}:${proxy.port}`
    const uri = `${proxy.isSecure ? "https" : "http"}://${authority}`
    return new ProxyAgent({ ...PATIENT, uri, headers: { ...proxy.headers }, proxyTunnel: false })
  }
  const dispatcher = dispatchers.get(route) ?? made()
  dispatchers.set(route, dispatcher)
  return dispatcher
}

/** `fetch` says "fetch failed" of everything, and keeps the fault as the cause. */
function reasonOf(thrown: unknown): string {
  const fault = (thrown as Error).cause ?? thrown
  return messageOf(fault) || String((fault as NodeJS.ErrnoException).code)
}

/**
 * One request by a provider's library. Its faults are read off the wire, since each library has its own errors and
 * Ollama's drops the headers and prints to standard output.
 */
export async function exchange(
  client: Client,
  endpoint: Endpoint,
  request: Omit<Request, "url" | "key" | "model" | "fetch">,
  { env, signal }: { readonly env: Environment; readonly signal: AbortSignal },
): Promise<Completion | Setback> {
  const { url, key, model } = endpoint
  let setback: Setback | undefined

  const send: Request["fetch"] = async (address, init) => {
    try {
      const options = { ...(init as RequestInit), signal, dispatcher: dispatcherFor(url, env) }
      // `fetch` would take an `x-api-key` header along to wherever it is sent.
      const response = await fetch(address as string, { ...options, redirect: "manual" })
      const { status, headers } = response
      const body = await response.text()
      if (response.ok) return new Response(body, { status, headers: [...headers] })
      const retryAfter = headers.get("retry-after") ?? undefined
      const shown = key ? body.replaceAll(key, `\${${endpoint.keyVariable}}`) : body
      setback = setbackOf(endpoint, { status, body: shown, retryAfter })
    } catch (error) {
      setback = unreachable(endpoint, reasonOf(error))
    }
    throw new Error(setback.message)
  }

  try {
    const completion = await client({ ...request, url: url.href.replace(/\/+$/, ""), key, model, fetch: send })
    return typeof completion.text === "string" ? completion : foreign(endpoint)
  } catch {
    return setback ?? foreign(endpoint)
  }
}
