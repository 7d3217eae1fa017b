import { VERSION } from "../version.ts"

// What all of the engine's own requests have in common.

export const USER_AGENT: string = `Mozilla/5.0 (compatible; Curbcut/${VERSION})`

const REDIRECTS = new Set([301, 302, 303, 307, 308])

/** Where a response sends the client, if it is a redirect to a well-formed address. */
export function redirectOf(from: URL, status: number, location: string | null | undefined): URL | undefined {
  if (!REDIRECTS.has(status) || !location) return undefined
  // Node gives a header's bytes as Latin-1, while browsers read this one as UTF-8.
  return URL.parse(Buffer.from(location, "latin1").toString(), from) ?? undefined
}
