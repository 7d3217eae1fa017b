import type { Results } from "../../schemas/results.ts"
import { isWeb } from "../../schemas/web.ts"

export interface Address {
  /** The path alone, for a page of the site. */
  readonly label: string
  /** Where a reader can open it, if anywhere. */
  readonly href: string | undefined
}

function parseWeb(text: string): URL | undefined {
  const url = URL.parse(text)
  return url && isWeb(url) ? url : undefined
}

/** Only http and https addresses become links: any other scheme could run a page's code in the report. */
export const hrefOf = (text: string | undefined): string | undefined => parseWeb(text ?? "")?.href

export function addressOf(text: string, { site }: Results["run"]): Address {
  const url = parseWeb(text)
  if (!url) return { label: text, href: undefined }
  const path = url.pathname + url.search + url.hash
  const siteUrl = parseWeb(site)
  // A folder is served on loopback for the length of the run, so its addresses lead nowhere afterwards.
  if (!siteUrl && url.hostname === "127.0.0.1") return { label: path, href: undefined }
  return { label: url.origin === siteUrl?.origin ? path : text, href: url.href }
}
