import { once } from "node:events"
import http from "node:http"
import { text } from "node:stream/consumers"
import { expect } from "vitest"

/** The built command, serving the folder of a `workspace` until the test ends. */
export async function startDashboard(space, flags = [], env = {}) {
  const { child, done } = space.start(["dashboard", ...flags], env)
  const said = await Promise.race([once(child.stdout, "data"), done.then(({ stderr }) => [stderr])])
  const [address] = /http:[^\s"]+/.exec(said[0]) ?? expect.unreachable(said[0])
  const { origin, port, pathname } = new URL(address)

  /** Not by `fetch`, which would not send a Host of the test's choice. `path` is relative to the dashboard's address. */
  async function ask(path, { form, headers } = {}) {
    const options = form ? { method: "POST", headers: headers ?? { origin } } : { headers }
    const request = http.request(new URL(path, address), options).end(form && String(new URLSearchParams(form)))
    const [response] = await once(request, "response")
    return { status: response.statusCode, headers: response.headers, body: await text(response) }
  }

  /** Sends a form that starts an audit, and gives the path of its page. */
  async function begin(path, form) {
    const { status, headers, body } = await ask(path, { form })
    expect(status, body.slice(-6000)).toBe(303)
    return headers.location
  }

  const standingOf = async (audit) => JSON.parse((await ask(`${audit}/progress`)).body)

  /** The path of the page at which an audit ends. */
  async function endOf(audit) {
    await expect.poll(() => standingOf(audit), { timeout: 100_000 }).toMatchObject({ isOver: true })
    return (await ask(audit)).headers.location ?? audit
  }

  const audit = async (site, more) => endOf(await begin("", quick(site, more)))

  function stop() {
    child.kill("SIGINT")
    return done
  }

  return { address, origin, port, token: pathname.replaceAll("/", ""), ask, begin, standingOf, endOf, audit, stop }
}

/** The form of an audit with one device and one check. */
export const quick = (address, more = {}) => ({ address, devices: "desktop", checks: "axe", ...more })
