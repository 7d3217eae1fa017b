import type { CDPSession } from "playwright"
import type { PageScript } from "../../schemas/frame.ts"
import type { FrameDocument } from "./documents.ts"
import sizingSource from "./page/size.ts?script"
import type * as Sizing from "./page/size.ts"

// The limits on what a page may be. Each excess is a sentence for the reason of its view.

const sizing: PageScript<typeof Sizing> = { source: sizingSource }

const MB = 2 ** 20
/** In MB, unpacked. The other responses include a development server's bundles, and WebAssembly. */
const LARGEST = { html: 64, other: 128 }
const MOST_ELEMENTS = 250_000
const ADVICE = "Audit a smaller version of the page, or exclude it."

/** The browser reads these only as far as it plays them, and a stream's messages are not kept. */
const STREAMED = new Set(["Media", "EventSource"])

interface Arriving {
  readonly url: string
  readonly isHtml: boolean
  bytes: number
}

/** Tells of a response that grows past its limit. */
export function watchResponses(session: CDPSession, onExcess: (excess: string) => void): void {
  const arriving = new Map<string, Arriving>()
  function weigh({ url, isHtml }: Arriving, bytes: number): void {
    const [limit, kind] = isHtml ? [LARGEST.html, "an HTML document"] : [LARGEST.other, "a response"]
    if (bytes > limit * MB)
      onExcess(`${url.slice(0, 200)} is larger than ${limit} MB, the limit for ${kind}. ${ADVICE}`)
  }
  session.on("Network.responseReceived", ({ requestId, type, response: { url, mimeType, headers } }) => {
    if (STREAMED.has(type) || !url.startsWith("http")) return
    const response = { url, isHtml: type === "Document" && mimeType.includes("html"), bytes: 0 }
    arriving.set(requestId, response)
    // Laying out the first part of a huge document would take long. Any other length may answer a HEAD.
    const [, declared] = Object.entries(headers).find(([name]) => name.toLowerCase() === "content-length") ?? []
    if (response.isHtml) weigh(response, Number(declared))
  })
  session.on("Network.dataReceived", ({ requestId, dataLength }) => {
    const response = arriving.get(requestId)
    if (!response) return
    response.bytes += dataLength
    weigh(response, response.bytes)
  })
  session.on("Network.loadingFinished", ({ requestId }) => arriving.delete(requestId))
  session.on("Network.loadingFailed", ({ requestId }) => arriving.delete(requestId))
}

/** Measures the DOM of a page's documents together. One that has gone meanwhile counts for nothing. */
export async function excessOf(documents: ReadonlyArray<FrameDocument>): Promise<string | undefined> {
  const sizes = await Promise.all(documents.map((each) => each.call(sizing, "sizeOf", MOST_ELEMENTS).catch(() => {})))
  const total = (measure: keyof Sizing.Size): number => sizes.reduce((sum, size) => sum + (size?.[measure] ?? 0), 0)
  if (total("elements") > MOST_ELEMENTS)
    return `The page has more than ${MOST_ELEMENTS.toLocaleString("en")} elements, the limit for a DOM. ${ADVICE}`
  if (total("characters") > LARGEST.html * MB)
    return `The page has more than ${LARGEST.html} MB of markup, the limit for a DOM. ${ADVICE}`
  return undefined
}
