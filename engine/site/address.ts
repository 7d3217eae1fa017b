// The one place that gives a URL its identity. Taking two pages for one hides a page from the audit, so only what
// cannot choose the content is dropped.

const TRACKING =
  /^(utm_\w+|gclid|gclsrc|gad_source|gad_campaignid|gbraid|wbraid|dclid|srsltid|_ga|_gl|fbclid|igshid|msclkid|twclid|ttclid|yclid|li_fat_id|mc_cid|mc_eid|mkt_tok|_hsenc|_hsmi|__hstc|__hssc|__hsfp|hsctatracking)$/i

/** `sid` and `sessionid` are not here: they as often name a story, or a session of a conference. */
const SESSION = /^(jsessionid|phpsessid|aspsessionid[a-z]*|cfid|cftoken|oscsid|zenid)$/i
const SESSION_IN_PATH = /;jsessionid=[^/;]*/gi

/** A bare `#!` is a link that goes nowhere. */
const HASH_ROUTE = /^#(\/|!.)/
const ROOT_ROUTE = /^#!?\/$/

/** The characters that mean the same, escaped or not, in each part of an address. */
const PLAIN_IN_PATH = /[\w.~!$&'()*+,=:@-]/
const PLAIN_IN_QUERY = /[\w.~!$'()*,/:?@-]/
const PLAIN_IN_ROUTE = /[\w.~!$'()*,:@-]/

export function withoutCredentials(url: URL): URL {
  const bare = new URL(url)
  bare.username = ""
  bare.password = ""
  return bare
}

/** The address to ask for: no anchor, tracking parameter or credentials, and the rest spelt as it was. */
export function cleanLink(url: URL): URL {
  const clean = withoutCredentials(url)
  if (!HASH_ROUTE.test(clean.hash)) clean.hash = ""
  const parameters = parametersOf(clean)
  const kept = parameters.filter((parameter) => !TRACKING.test(nameOf(parameter)))
  if (kept.length < parameters.length) clean.search = queryOf(kept)
  return clean
}

/**
 * A page's identity within its origin: the same for every spelling of its address. A trailing slash and letter case
 * count. In a folder that is `served`, a directory and its `index.html` are known to be one page.
 */
export function pageKey(url: URL, { served = false }: { readonly served?: boolean } = {}): string {
  const clean = cleanLink(url)
  const path = respell(clean.pathname.replace(SESSION_IN_PATH, ""), PLAIN_IN_PATH, "/;")
  const parameters = parametersOf(clean)
    .map((parameter) => respell(parameter.replaceAll("+", "%20"), PLAIN_IN_QUERY, "=;"))
    .filter((parameter) => parameter !== "" && !SESSION.test(nameOf(parameter)))
    .sort(byName)
  const route = ROOT_ROUTE.test(clean.hash) ? "" : respell(clean.hash, PLAIN_IN_ROUTE, "#/?&=+;")
  return (served ? path.replace(/\/index\.html$/, "/") : path) + queryOf(parameters) + route
}

// URLSearchParams would spell the whole query anew, and lose bytes that are not UTF-8.
function parametersOf(url: URL): Array<string> {
  return url.search.slice(1).split("&")
}

function queryOf(parameters: ReadonlyArray<string>): string {
  const query = parameters.join("&")
  return query === "" ? "" : `?${query}`
}

function nameOf(parameter: string): string {
  return respell(parameter.split("=", 1)[0] ?? "", PLAIN_IN_QUERY, "")
}

/** Values of one name keep their order, which may matter. */
function byName(a: string, b: string): number {
  if (nameOf(a) === nameOf(b)) return 0
  return nameOf(a) < nameOf(b) ? -1 : 1
}

/** One spelling for each character (RFC 3986, section 6.2.2). A delimiter differs from its escape, so both stay. */
function respell(text: string, plain: RegExp, delimiters: string): string {
  return text.replace(/%([\da-f]{2})|[^\w]/gi, (written, hex: string | undefined) => {
    if (delimiters.includes(written)) return written
    const code = hex === undefined ? written.charCodeAt(0) : Number.parseInt(hex, 16)
    const character = String.fromCharCode(code)
    return plain.test(character) ? character : `%${code.toString(16).toUpperCase().padStart(2, "0")}`
  })
}
