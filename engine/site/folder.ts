import fs from "node:fs/promises"
import http, { type IncomingMessage, type ServerResponse } from "node:http"
import path from "node:path"
import { buffer } from "node:stream/consumers"
import * as Effect from "effect/Effect"
import type { Scope } from "effect/Scope"
import sniffEncoding from "html-encoding-sniffer"
import send from "send"
import type { CurbcutError } from "../errors.ts"
import { WITHHELD } from "../network/blocks.ts"
import { codeOf } from "../network/dial.ts"
import { listenOnLoopback } from "../network/loopback.ts"
import { checkRoot } from "./root.ts"
import { whyUnservable } from "./unservable.ts"

const HTML = /\.html?$/i
const NOT_THERE = new Set(["ENOENT", "ENOTDIR", "ENAMETOOLONG", "ELOOP"])

/** What a page loads to run or to apply. It cannot read the headers of these, so it learns nothing from a refusal. */
const CODE = new Set(["script", "style"])

/** The HTML Standard wants a page's encoding declared in its first 1,024 bytes, but browsers heed a later one too. */
const SNIFFING = { maxPrescanBytes: 16_384, defaultEncoding: "UTF-8" }

/**
 * Serves `folder` on loopback until the scope ends, and gives its origin. `file`, such as `/page.html`, is the one that
 * is to be audited: from a folder that holds too much, it alone is served.
 */
export const serveFolder: (folder: string, file?: string) => Effect.Effect<string, CurbcutError, Scope> =
  Effect.fnUntraced(function* (folder, file) {
    const { root, tooWide } = yield* checkRoot(folder, file !== undefined)
    const withheld = `the page lies directly in ${tooWide}, whose other files are not served. Move the page and its files to a folder of their own`
    // With no time-out, an idle connection is never closed just as the browser takes it up again.
    const server = http.createServer({ keepAliveTimeout: 0 })
    const host = yield* listenOnLoopback(server, `to serve ${folder}`)
    server.on("request", (request, response) => {
      // Any other name is some web page's, pointed at loopback to read the folder.
      if (request.headers.host !== host) return refuse(response, 403)
      if (tooWide !== undefined && decode(request.url?.split("?", 1)[0] ?? "") !== file) {
        return refuse(response, 403, { [WITHHELD]: withheld })
      }
      answer(root, request, response).catch(() => refuse(response, 500))
    })
    return `http://${host}`
  })

async function answer(root: string, request: IncomingMessage, response: ServerResponse): Promise<void> {
  if (request.method !== "GET" && request.method !== "HEAD") return refuse(response, 405, { allow: "GET, HEAD" })
  const url = request.url?.startsWith("/") ? URL.parse(`http://${request.headers.host}${request.url}`) : null
  const name = url && decode(url.pathname)
  if (!url || !name) return refuse(response, 400)

  if (CODE.has(request.headers["sec-fetch-dest"] ?? "")) {
    const why = await whyUnservable(root, name, kindOf)
    if (why !== undefined) return refuse(response, 404, { [WITHHELD]: why, "cache-control": "no-store" })
  }

  const isFolderAddress = name.endsWith("/")
  for (const file of isFolderAddress ? [`${name}index.html`] : [name, `${name}.html`]) {
    if ((await kindOf(root, file)) === "file") return sendFile(root, file, request, response)
  }
  if (isFolderAddress || (await kindOf(root, name)) !== "folder") return refuse(response, 404)
  // A location that starts with two slashes would name another host.
  response.writeHead(301, { location: `${url.pathname.replace(/^\/+/, "/")}/${url.search}` }).end()
}

function decode(pathname: string): string | undefined {
  try {
    const name = decodeURIComponent(pathname)
    return name.includes("\0") ? undefined : name
  } catch {
    return undefined
  }
}

/** What stands at `name`, unless it is hidden or outside `root`, either as it is named or where its links lead. */
async function kindOf(root: string, name: string): Promise<"file" | "folder" | undefined> {
  if (hasDotPart(name)) return undefined
  try {
    const real = await fs.realpath(path.join(root, name))
    const inside = path.relative(root, real)
    if (hasDotPart(inside) || path.isAbsolute(inside)) return undefined
    const stats = await fs.stat(real)
    if (stats.isDirectory()) return "folder"
    return stats.isFile() ? "file" : undefined
  } catch (error) {
    if (NOT_THERE.has(codeOf(error) ?? "")) return undefined
    throw error
  }
}

/** True of `..` and of dotfiles alike. */
function hasDotPart(name: string): boolean {
  return /(^|[\\/])\./.test(name)
}

async function sendFile(root: string, file: string, request: IncomingMessage, response: ServerResponse): Promise<void> {
  if (HTML.test(file)) {
    response.setHeader("content-type", `text/html; charset=${await encodingOf(path.join(root, file))}`)
    response.setHeader("cache-control", "no-store")
  }
  // The browser's cache ends with the run, also in a warm browser.
  send(request, encodeURI(file), { root, maxAge: "1d", immutable: true }).pipe(response)
}

/** What the page declares, else UTF-8, where a browser left to itself would guess. */
async function encodingOf(file: string): Promise<string> {
  const handle = await fs.open(file)
  const start = await buffer(handle.createReadStream({ end: SNIFFING.maxPrescanBytes - 1 }))
  return sniffEncoding(start, SNIFFING)
}

/** With a body, since Chromium reports an error status without one as a network fault. */
function refuse(response: ServerResponse, status: number, headers: Record<string, string> = {}): void {
  response.writeHead(status, { "content-type": "text/plain", ...headers }).end(http.STATUS_CODES[status])
}
