import { spawn } from "node:child_process"
import { randomUUID } from "node:crypto"
import { once } from "node:events"
import { setTimeout as sleep } from "node:timers/promises"
import * as Effect from "effect/Effect"
import * as Schedule from "effect/Schedule"
import type { Scope } from "effect/Scope"
import { spanOf } from "../calls/call.ts"
import { CurbcutError, messageOf } from "../errors.ts"
import { ask } from "../network/ask.ts"
import type { Gateway } from "../network/gateway.ts"
import { endpointOfUrl } from "../network/hosts.ts"
import type { Recipe, Serve } from "../recipe/recipe.ts"
import { withoutCredentials } from "../site/address.ts"
import { Output } from "./output.ts"
import { endGroupAfterDeath, endTree, MARK } from "./process-tree.ts"

interface Started {
  readonly id: number | undefined
  readonly mark: string
  /** Gives a clause that says how it ended. */
  readonly ended: Promise<string>
  readonly callOffWatchdog?: () => void
  readonly output: () => string
}

function start(recipe: Recipe, { command, folder, env: own }: Serve): Started {
  const mark = randomUUID()
  // Development servers open a browser unless BROWSER says not to, and some stop when their input is closed.
  const env = { ...process.env, BROWSER: "none", ...own, [MARK]: mark }
  const detached = process.platform !== "win32"
  const child = spawn(command, { shell: true, cwd: folder, env, detached, stdio: "pipe", windowsHide: true })
  const output = new Output()
  for (const stream of [child.stdout, child.stderr]) stream.setEncoding("utf8").on("data", output.add)
  const drained = once(child, "close").catch(() => {})
  const ended = once(child, "exit").then(
    async ([code, signal]) => {
      // Its last words may still be in the pipe, which a process that it left behind can hold open.
      await Promise.race([drained, sleep(500)])
      return signal ? `was ended by ${signal}` : `exited with ${code}`
    },
    (error: unknown) => `could not be started (${messageOf(error)})`,
  )
  const callOffWatchdog = child.pid === undefined ? undefined : endGroupAfterDeath(child.pid)
  return { id: child.pid, mark, ended, callOffWatchdog, output: () => output.shown(recipe, env) }
}

const stop = ({ id, mark, callOffWatchdog }: Started): Effect.Effect<void> =>
  id === undefined ? Effect.void : Effect.map(endTree(id, mark), () => callOffWatchdog?.())

/** Asked as plain http, so that a certificate plays no part. */
const isPortHeld = (site: URL, gateway: Gateway): Effect.Effect<boolean> =>
  Effect.isSuccess(
    Effect.tryPromise(async () => (await gateway.connect(new URL(`http://${endpointOfUrl(site)}`))).destroy()),
  )

/** A demand to sign in is an answer. A 404 is what many servers give until their first build is done. */
const isReady = (status: number): boolean => status < 400 || status === 401 || status === 403

function untilReady(url: URL, { timeout }: Serve, gateway: Gateway): Effect.Effect<void, string> {
  let last = "the request was never answered"
  const probe = Effect.tryPromise({
    try: async (signal) => {
      const { statusCode = 0 } = await ask(url, { method: "GET" }, gateway, signal)
      if (!isReady(statusCode)) throw new Error(`it answered ${statusCode}`)
    },
    catch: (error) => (last = messageOf(error)),
  })
  const advice = "Check the site's port, name a page in serve.ready, or raise serve.timeout."
  return probe.pipe(
    Effect.retry(Schedule.spaced(100)),
    Effect.timeoutOrElse({
      duration: timeout,
      orElse: () => Effect.fail(`${url.href} was not ready within ${spanOf(timeout)}: ${last}. ${advice}`),
    }),
  )
}

/** Runs the recipe's `serve` command until the scope closes, and returns once the site answers. */
export const serveApplication = Effect.fnUntraced(function* (
  recipe: Recipe,
  gateway: Gateway,
  onNotice: (message: string) => void = () => {},
): Effect.fn.Return<void, CurbcutError, Scope> {
  const { serve } = recipe
  if (serve === undefined || !("url" in recipe.site)) return
  const site = withoutCredentials(new URL(recipe.site.url))
  gateway.setSite(site, recipe.allow)
  const ready = untilReady(serve.ready === undefined ? site : new URL(site.origin + serve.ready), serve, gateway)

  if (yield* isPortHeld(site, gateway)) {
    if (!serve.reuse) {
      return yield* new CurbcutError({
        message: `Something already listens at ${site.origin}, and it may not be what "serve" would start. Stop it, or set serve.reuse to true to audit it as it is.`,
      })
    }
    onNotice(`Using what already listens at ${site.origin}.`)
    return yield* Effect.mapError(ready, (message) => new CurbcutError({ message }))
  }

  onNotice(`Starting the application, and waiting for ${site.origin}.`)
  const started = yield* Effect.acquireRelease(
    Effect.sync(() => start(recipe, serve)),
    stop,
  )
  const ended = Effect.map(
    Effect.promise(() => started.ended),
    (how) => `The "serve" command ${how}`,
  )
  const endedEarly = Effect.flatMap(ended, (clause) =>
    Effect.fail(`${clause} before ${site.origin} answered. It must start the application and stay in the foreground.`),
  )
  yield* Effect.raceFirst(ready, endedEarly).pipe(
    Effect.mapError((fault) => new CurbcutError({ message: `${fault}\n${started.output()}` })),
  )
  yield* Effect.forkScoped(Effect.map(ended, (clause) => onNotice(`${clause} during the run. ${started.output()}`)))
})
