import type { Gateway } from "./gateway.ts"
import { TLS_ADVICE } from "./trust.ts"

const MEANINGS: ReadonlyArray<readonly [RegExp, string]> = [
  [/EMPTY_RESPONSE|CONNECTION_(RESET|CLOSED|ABORTED)/, "the server dropped the connection"],
  [/CONTENT_LENGTH_MISMATCH|INCOMPLETE_CHUNKED/, "the answer broke off"],
  [/TOO_MANY_REDIRECTS/, "it redirects without end"],
  [/CLIENT_AUTH/, TLS_ADVICE.client],
  [/CERT_(DATE|COMMON_NAME)_INVALID/, TLS_ADVICE.misfit],
  [/CERT_/, TLS_ADVICE.untrusted],
  [/SSL_/, "no secure connection could be made"],
  [/UNSAFE_PORT/, "browsers refuse that port"],
  [/TIMED_OUT/, "the server did not answer in time"],
]

/** All that the browser can say of a connection that the gateway refused or gave up. */
const OF_GATEWAY = /SOCKS|PROXY|EMPTY_RESPONSE|CONNECTION_(RESET|CLOSED|ABORTED)|SOCKET_NOT_CONNECTED|CERT_AUTHORITY/

/** A browser's network error, such as `net::ERR_EMPTY_RESPONSE`, as a clause in plain words. */
export function explainFault(gateway: Gateway, url: URL, error: string): string {
  const own = OF_GATEWAY.test(error) ? gateway.faultOf(url) : undefined
  const meaning = MEANINGS.find(([pattern]) => pattern.test(error))?.[1] ?? "the request failed"
  return own ?? `${meaning} (${error})`
}
