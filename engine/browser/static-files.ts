import type { CDPSession } from "playwright"

// Many servers have a browser ask again for each static file on each page. A file that is the same for everyone is
// kept for ten minutes in a lane's memory instead, which spares the site most of a run's requests.

type Header = { readonly name: string; readonly value: string }

interface PausedResponse {
  readonly requestId: string
  readonly responseStatusCode?: number
  readonly responseHeaders?: Array<Header>
}

const STATIC = ["Stylesheet", "Script", "Image", "Font"] as const
const FRESH: Header = { name: "cache-control", value: "public, max-age=600" }

export interface Pattern {
  readonly urlPattern?: string
  readonly resourceType?: "Document" | (typeof STATIC)[number]
  readonly requestStage?: "Response"
}

export const staticPatterns = (origin: string): Array<Pattern> =>
  STATIC.map((resourceType) => ({ urlPattern: `${origin}/*`, resourceType, requestStage: "Response" }))

function isSameForAll(headers: ReadonlyArray<Header>): boolean {
  const valueOf = (wanted: string): string =>
    headers.flatMap(({ name, value }) => (name.toLowerCase() === wanted ? [value] : [])).join()
  return (
    /^public, ?max-age=0(, ?must-revalidate)?$/i.test(valueOf("cache-control")) &&
    /^(accept-encoding)?$/i.test(valueOf("vary")) &&
    valueOf("set-cookie") === ""
  )
}

export function passStatic(session: CDPSession, paused: PausedResponse): Promise<unknown> {
  const { requestId, responseStatusCode: responseCode, responseHeaders = [] } = paused
  if (responseCode !== 200 || !isSameForAll(responseHeaders))
    return session.send("Fetch.continueRequest", { requestId })
  const others = responseHeaders.filter(({ name }) => name.toLowerCase() !== FRESH.name)
  return session.send("Fetch.continueResponse", { requestId, responseCode, responseHeaders: [...others, FRESH] })
}
