import { isIP } from "node:net"
import { unescape } from "node:querystring"
import { isWeb } from "../../schemas/web.ts"
import type { Environment } from "../recipe/variables.ts"
import { bareHost, endpointOfUrl, portOf } from "./hosts.ts"
import { isWithin } from "./reach.ts"

/** A company's forward proxy. */
export interface Proxy {
  readonly host: string
  readonly port: number
  readonly isSecure: boolean
  /** Its credentials, for each request to it. */
  readonly headers: Readonly<Record<string, string>>
  /** For messages, and so without credentials. */
  readonly name: string
}

/** Whether any proxy is set for a host and port. */
export function isProxied(env: Environment, host: string, port: number): boolean {
  if (!settingOf(env, "HTTP_PROXY") && !settingOf(env, "HTTPS_PROXY")) return false
  const exceptions = settingOf(env, "NO_PROXY")
    .toLowerCase()
    .split(/[\s,]+/)
  return !exceptions.some((exception) => covers(exception, host, port))
}

/** The proxy for https, or for plain http. As in curl, neither variable stands in for the other. */
export function proxyFor(env: Environment, isTls: boolean): Proxy | undefined {
  const variable = isTls ? "HTTPS_PROXY" : "HTTP_PROXY"
  const setting = settingOf(env, variable)
  if (setting === "") return undefined
  const url = URL.parse(setting.includes("://") ? setting : `http://${setting}`)
  // The value is not quoted, since it may hold a password.
  if (url === null || !isWeb(url) || url.pathname + url.search + url.hash !== "/") {
    throw new Error(
      `${variable} is not the address of an http or https proxy. Write it as http://user:password@host:port, with any of # / ? in the password percent-encoded`,
    )
  }
  const credentials = Buffer.from(`${unescape(url.username)}:${unescape(url.password)}`).toString("base64")
  return {
    host: bareHost(url.hostname),
    port: portOf(url),
    isSecure: url.protocol === "https:",
    headers: url.username === "" ? {} : { "Proxy-Authorization": `Basic ${credentials}` },
    name: `the proxy ${endpointOfUrl(url)} (${variable})`,
  }
}

/** Why a proxy gave `status` in place of what was asked of it. */
export function denialOf({ name }: Proxy, status: number, endpoint: string): string {
  if (status === 407) return `${name} wants other credentials. Give them as http://user:password@host:port`
  return `${name} answered ${status} for ${endpoint}. To go there directly, add the host to NO_PROXY`
}

/** Lower case wins, as in curl and wget. */
function settingOf(env: Environment, variable: string): string {
  return env[variable.toLowerCase()]?.trim() || env[variable]?.trim() || ""
}

/** Whether an item of NO_PROXY covers a host: `*`, a domain with all under it, an address or a range, or one with a port. */
function covers(exception: string, host: string, port: number): boolean {
  if (exception === "*") return true
  if (exception.includes("/")) return isWithin(host, exception)
  const [, written = exception, onlyPort] = isIP(exception) === 6 ? [] : (/^(.+):(\d+)$/.exec(exception) ?? [])
  if (onlyPort !== undefined && Number(onlyPort) !== port) return false
  const domain = bareHost(written).replace(/^\*?\.|\.$/g, "")
  if (isIP(host) !== 0) return isWithin(host, `${domain}/${isIP(domain) === 6 ? 128 : 32}`)
  return domain !== "" && `.${host.replace(/\.$/, "")}`.endsWith(`.${domain}`)
}
