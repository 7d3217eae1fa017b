import type { Gateway } from "./gateway.ts"

const MEANINGS: ReadonlyArray<readonly [RegExp, string]> = [
  [/EMPTY_RESPONSE|CONNECTION_(RESET|CLOSED|ABORTED)/, "the server dropped the connection"],
  [/CONTENT_LENGTH_MISMATCH|INCOMPLETE_CHUNKED/, "the answer broke off"],
  [/TOO_MANY_REDIRECTS/, "it redirects without end"],
  [/CERT_/, "its certificate is not trusted"],
  [/SSL_/, "no secure connection could be made"],
  [/UNSAFE_PORT/, "browsers refuse that port"],
  [/TIMED_OUT/, "the server did not answer in time"],
]

/** A browser's network error, such as `net::ERR_EMPTY_RESPONSE`, as a clause in plain words. */
export function explainFault(gateway: Gateway, url: URL, error: string): string {
  const own = /SOCKS|PROXY/.test(error) ? gateway.faultOf(url) : undefined
  const meaning = MEANINGS.find(([pattern]) => pattern.test(error))?.[1] ?? "the request failed"
  return own ?? `${meaning} (${error})`
}
