import { unescape } from "node:querystring"
import * as Effect from "effect/Effect"
import type { Post } from "../../schemas/step/output.ts"
import { messageOf } from "../errors.ts"
import { ask } from "./ask.ts"
import { type Gateway, type Network, openGateway } from "./gateway.ts"
import { bareHost } from "./hosts.ts"
import { makePace } from "./pace.ts"

const TIMEOUT_SECONDS = 15

interface Refusal {
  /** A clause. */
  readonly reason: string
  readonly isPassing: boolean
  readonly retryAfter?: string
}

function authorizationOf({ username, password }: URL): Record<string, string> {
  if (username === "" && password === "") return {}
  return { authorization: `Basic ${Buffer.from(unescape(`${username}:${password}`)).toString("base64")}` }
}

async function attempt({ url, body, headers }: Post, via: Gateway, stop: AbortSignal): Promise<Refusal | undefined> {
  const late = AbortSignal.timeout(TIMEOUT_SECONDS * 1000)
  try {
    const question = { method: "POST", body, headers: { accept: "*/*", ...authorizationOf(url), ...headers() } }
    const { statusCode: status = 0, headers: answer } = await ask(url, question, via, AbortSignal.any([stop, late]))
    if (status < 300) return undefined
    const reason = `it answered ${status}${status < 400 ? ", and a redirect is not followed" : ""}`
    return { reason, isPassing: status === 408 || status === 429 || status >= 500, retryAfter: answer["retry-after"] }
  } catch (error) {
    if (late.aborted) return { reason: `it did not answer within ${TIMEOUT_SECONDS} s`, isPassing: true }
    // Some services put the secret in the host's name.
    const reason = messageOf(error).replaceAll(url.host, "its host").replaceAll(bareHost(url.hostname), "its host")
    return { reason, isPassing: via.blockOf(url) === undefined }
  }
}

async function deliver(post: Post, gateway: Gateway, retries: number, signal: AbortSignal): Promise<void> {
  const pace = makePace(() => {})
  for (let tries = 1; ; tries++) {
    await pace.turn(signal)
    const refusal = await attempt(post, gateway, signal)
    if (refusal === undefined) return
    const { reason, isPassing, retryAfter } = refusal
    if (!isPassing || tries > retries) throw new Error(tries > 1 ? `${reason}, on the last of ${tries} tries` : reason)
    if (!pace.hold(retryAfter, tries - 1)) throw new Error(`${reason}, and asked for a wait of over five minutes`)
  }
}

/**
 * `OutputContext.post`. It has a gateway of its own: the address is the user's choice, however private, and must neither
 * widen what pages may reach nor be shown the site's client certificate.
 */
export function postTo(
  post: Post,
  { ca, env, retries }: Pick<Network, "ca" | "env"> & { readonly retries: number },
  signal: AbortSignal,
): Promise<void> {
  return Effect.gen(function* () {
    const gateway = yield* openGateway({ ca, env })
    gateway.setSite(post.url, [])
    yield* Effect.promise(() => deliver(post, gateway, retries, signal))
  }).pipe(Effect.scoped, Effect.runPromise)
}
