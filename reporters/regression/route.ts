import { splitAtLoad } from "../../schemas/action-list.ts"
import type { Results, View } from "../../schemas/results.ts"
import type { ActionCall } from "../../schemas/step.ts"
import { LOADED, NOT_SHOWN } from "../../schemas/vocabulary.ts"
import { addressOf } from "../digest/address.ts"
import type { ACTIONS } from "./support/actions.ts"
import type { Login } from "./support/login.ts"

// From the results to the actions of a test, which start on a blank page.

const SUPPORTED = new Set<string>([
  "open",
  "click",
  "type",
  "press",
  "hover",
  "select",
  "wait",
  "goto",
  "storage",
] satisfies Array<keyof typeof ACTIONS>)

/** The options of `auth`, as the results hold them. */
interface Auth extends Omit<Login, "actions"> {
  readonly name?: string
  readonly url?: string
  readonly do?: ReadonlyArray<ActionCall>
  readonly chromeProfile?: string
}

/** An address on the site loses its origin, so that the test can be pointed at another. A variable stays as it is. */
function pathOf(address: string, { run }: Results): string {
  const origin = /^https?:\/\/[^/?#]+/.exec(address)?.[0]
  if (origin === undefined || addressOf(origin, run).label !== "/") return address
  return address.slice(origin.length).replace(/^\/?/, "/")
}

const onSite = (calls: ReadonlyArray<ActionCall>, results: Results): Array<ActionCall> =>
  calls.map((call) => {
    const [name, options] = Object.entries(call)[0] as [string, { readonly url?: unknown } | null]
    return typeof options?.url === "string" ? { [name]: { ...options, url: pathOf(options.url, results) } } : call
  })

export const pathsOf = ({ url, finalUrl }: View, results: Results): Array<string> =>
  (finalUrl === undefined ? [url] : [finalUrl, url]).map((address) => pathOf(address, results))

export function actionsOf({ url, actions = [], journey }: View, results: Results): Array<ActionCall> {
  const [early, late] = splitAtLoad(actions)
  return onSite(journey === undefined ? [...early, { goto: { url } }, ...late] : actions, results)
}

function signingIn({ url, do: actions = [], session, chromeProfile }: Auth): Array<ActionCall> {
  const [early, late] = splitAtLoad(actions)
  const isLink = url !== undefined && session === undefined && chromeProfile === undefined
  if (late.length === 0 && !isLink) return early
  const startsItself = url === undefined && late[0] !== undefined && "goto" in late[0]
  return [...early, ...(startsItself ? [] : [{ goto: { url: url ?? "" } }]), ...late]
}

/** What several steps give for one user is combined. */
export function loginOf(user: string | undefined, results: Results): Login {
  const parts = results.run.steps
    .flatMap(({ name, options }) => (name === "auth" && options ? [options as Auth] : []))
    .filter(({ name }) => name === user)
  const { basic, home, signedIn, session, chromeProfile } = Object.assign({}, ...parts) as Auth
  const actions = onSite(parts.flatMap(signingIn), results)
  const headers = Object.assign({}, ...parts.map((part) => part.headers)) as Record<string, string>
  // A test cannot read a Chrome profile, so it asks for a saved login in its place.
  const saved = session ?? (chromeProfile === undefined ? undefined : NOT_SHOWN)
  return {
    headers: Object.keys(headers).length > 0 ? headers : undefined,
    basic,
    session: actions.some((action) => "goto" in action) ? undefined : saved,
    actions: actions.length > 0 ? actions : undefined,
    home: home && pathOf(home, results),
    signedIn,
  }
}

/** Why no test can get to the view, if none can. */
export function obstacleTo(view: View, login: Login, { run }: Results): string | undefined {
  const access = run.steps.find(({ kind, name }) => kind === "access" && name !== "auth")
  if (access) return `the step "${access.name}" signs in`
  const names = [...(login.actions ?? []), ...(view.actions ?? [])].flatMap((call) => Object.keys(call))
  const foreign = names.find((name) => !SUPPORTED.has(name))
  if (foreign !== undefined) return `the action "${foreign}" leads to it`
  return view.state !== LOADED && !view.actions?.length
    ? `no actions are known for the state "${view.state}"`
    : undefined
}
