import { queryAll } from "../../../schemas/dom.ts"
import type { PageScope } from "../../../schemas/frame.ts"
import { coveringDialogsIn } from "../../../schemas/modal.ts"
import { collapsed } from "../../../schemas/text.ts"
import { loginFormOf } from "./login-form.ts"

// What a settled page is, and where it leads.

export interface Survey {
  readonly url: string
  readonly title: string
  readonly contentType: string
  /** Tells one login form from another, where the page is little more than one. */
  readonly loginForm?: string
  readonly showsChallenge: boolean
  /** A short name for a modal dialog that keeps the page from being seen. */
  readonly modal?: string
}

export interface Link {
  readonly url: string
  readonly name: string
}

const CHALLENGE_TITLE =
  /^(just a moment|attention required|checking your browser|one more step|pardon our interruption|human verification|are you a (human|robot)|making sure you.re not a bot|vercel security checkpoint|ddos-guard)\b/i
const CHALLENGE_MARKUP =
  "#challenge-form, #challenge-running, #cf-challenge-running, #px-captcha, #anubis_challenge, " +
  "iframe[src*='captcha-delivery.com'], iframe[src*='_Incapsula_Resource']"
const CHALLENGE_TEXT = /verify(ing)? (that )?you are (a )?human|checking your browser|enable javascript and cookies/i

/** A challenge has next to no content, which tells it from an article about one or a form with a captcha. */
function showsChallenge(document: Document): boolean {
  if (document.links.length > 8 || document.getElementsByTagName("*").length > 300) return false
  if (CHALLENGE_TITLE.test(document.title) || document.querySelector(CHALLENGE_MARKUP)) return true
  const text = document.body?.innerText ?? ""
  return text.length < 400 && CHALLENGE_TEXT.test(text) && !document.querySelector("textarea, input[type=email]")
}

function modalOf(scope: PageScope): string | undefined {
  const [modal] = coveringDialogsIn(scope)
  if (!modal) return undefined
  const name = modal.getAttribute("aria-label") ?? (modal.querySelector("h1, h2, h3") ?? modal).textContent
  return collapsed(name).slice(0, 60)
}

export function survey(scope: PageScope): Survey {
  const { window, document } = scope
  return {
    url: window.location.href,
    title: document.title.slice(0, 300),
    contentType: document.contentType,
    loginForm: loginFormOf(document),
    showsChallenge: showsChallenge(document),
    modal: modalOf(scope),
  }
}

const ACTS = "[data-method]:not([data-method=get i]), [data-turbo-method]:not([data-turbo-method=get i])"

/** A page that says it has moved may have no other link to the new one. */
function refreshTarget(document: Document): string | undefined {
  const content = document.querySelector("meta[http-equiv=refresh i]")?.getAttribute("content") ?? ""
  const [, address] = /^\s*[\d.]+\s*[;,]\s*(?:url\s*=\s*)?["']?([^"']+)/i.exec(content) ?? []
  return address && URL.parse(address, document.baseURI)?.href
}

export function links({ document }: PageScope): Array<Link> {
  const found = new Map<string, Link>()
  const moved = refreshTarget(document)
  if (moved?.startsWith("http")) found.set(moved, { url: moved, name: "" })
  for (const link of queryAll(document, "a[href], area[href], a[*|href]")) {
    const href = link.getAttribute("href") ?? link.getAttribute("xlink:href") ?? ""
    // An HTML link resolves its own address, in the document's encoding; an SVG link does not.
    const own = (link as HTMLAnchorElement).href as unknown
    const url = typeof own === "string" ? own : URL.parse(href, document.baseURI)?.href
    // What a script or a framework turns into another request is a button, and its address says nothing of a page.
    if (!url?.startsWith("http") || href === "" || link.matches(ACTS)) continue
    const label = link.getAttribute("aria-label") ?? (link.textContent.trim() || link.getAttribute("title"))
    const name = (label ?? link.querySelector("img")?.alt ?? "").replace(/\s+/g, " ").slice(0, 100)
    found.set(`${url} ${name}`, { url, name })
  }
  return [...found.values()]
}
