import type { Exchange, Head } from "../browser/received.ts"
import { digestOf } from "../ids.ts"
import type { Site } from "../site/site.ts"

// What a page was made from, in a form that can be compared on another day and another host.

/** One response, as it is kept. */
export interface Resource {
  readonly address: string
  readonly head: string
  readonly body?: string
  /** The headers with which to ask for it again. Absent where only a browser can. */
  readonly askedWith?: Readonly<Record<string, string>>
}

/** The headers that decide whether a browser uses a response, and how. */
const DECISIVE =
  /^(content-(type|language|disposition|security-policy)|x-(frame|content-type)-options|refresh|link|location|default-style|access-control-allow-(origin|credentials)|[\w-]+-policy|(accept|critical)-ch|clear-site-data)$/

const IMAGES = "image/avif,image/webp,image/apng"
/** Chromium adds these after it has reported a request. */
const ACCEPTED: Readonly<Record<string, Resource["askedWith"]>> = {
  Document: {
    accept: `text/html,application/xhtml+xml,application/xml;q=0.9,${IMAGES},*/*;q=0.8,application/signed-exchange;v=b3;q=0.7`,
  },
  Stylesheet: { accept: "text/css,*/*;q=0.1" },
  Image: { accept: `${IMAGES},image/svg+xml,image/*,*/*;q=0.8` },
  Font: { accept: "*/*" },
}

/** It errs towards scripts: the same letters in prose count too. The DOM cannot tell, since a script may remove itself. */
const SCRIPT = /<([\w.-]+:)?script|[\s"'/]on[a-z]+\s*=|<\?xml-stylesheet|<!entity|javascript:/i
const DATA_BLOCK = /<script type=(["']?)application\/(ld\+)?json\1[\s>]/gi

const inLowerCase = (headers: Head["headers"]): Record<string, string> =>
  Object.fromEntries(Object.entries(headers).map(([name, value]) => [name.toLowerCase(), value]))

/** The browser joins the values of a repeated header with line breaks, and `fetch` with commas. */
const decisiveIn = ({ headers }: Head): Array<string> =>
  Object.entries(inLowerCase(headers))
    .filter(([name]) => DECISIVE.test(name))
    .map(([name, value]) => `${name}: ${value.replaceAll("\n", ", ")}`)
    .sort()

export const digestOfHead = (head: Head): string => digestOf([head.status, decisiveIn(head)])

/** How the browser introduces itself. A request that its cache answers shows none of these, so the page's own are taken. */
export const introductionIn = ({ request }: Exchange): Head["headers"] =>
  Object.fromEntries(
    Object.entries(inLowerCase(request.headers)).filter(([name]) => /^(user-agent|accept-language|sec-ch-)/.test(name)),
  )

/** Whether a response depends on a header that a browser sends, and that is not `sent` again. */
export const variesBeyond = (sent: Head["headers"], vary = ""): boolean =>
  vary
    .toLowerCase()
    .split(/[\s,]+/)
    .some((name) => /^(\*|referer|accept-language|sec-fetch-.*)$/.test(name) && !(name in sent))

function askedWith({ type, request, head, body }: Exchange, introduction: Head["headers"]): Resource["askedWith"] {
  if (!head || request.method !== "GET" || body?.isExact === false || !ACCEPTED[type]) return undefined
  const headers = { ...ACCEPTED[type], ...introduction }
  return variesBeyond(headers, inLowerCase(head.headers)["vary"]) ? undefined : headers
}

export const resourceOf = (exchange: Exchange, site: Site, introduction: Head["headers"]): Resource => ({
  address: site.addressOf(new URL(exchange.url)),
  head: exchange.head ? digestOfHead(exchange.head) : "failed",
  body: exchange.body?.digest,
  askedWith: askedWith(exchange, introduction),
})

export const identityOf = ({ address, head, body }: Resource): string => `${address} ${head} ${body}`

export const hasScript = ({ type, body }: Exchange): boolean =>
  type === "Document"
    ? body !== undefined && (body.source === undefined || SCRIPT.test(body.source.replace(DATA_BLOCK, " ")))
    : type === "Script"

export const namesHost = ({ head, body }: Exchange, site: Site): boolean =>
  body?.namesHost === true || (head !== undefined && decisiveIn(head).some((line) => line.includes(site.start.host)))
