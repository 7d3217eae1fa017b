import * as NodeHttpServer from "@effect/platform-node/NodeHttpServer"
import * as ByteSize from "effect/ByteSize"
import * as Effect from "effect/Effect"
import { MaxBodySize } from "effect/http/HttpIncomingMessage"
import * as HttpRouter from "effect/http/HttpRouter"
import http from "node:http"
import type { AddressInfo } from "node:net"
import type { DashboardSettings } from "../engine/cli/wiring.ts"
import { CurbcutError, messageOf } from "../engine/errors.ts"
import { LOOPBACK } from "../engine/network/loopback.ts"
import { withStore } from "../engine/store/store.ts"
import { Dashboard } from "./context.ts"
import { makeDoor } from "./door.ts"
import { makeQueue } from "./queue.ts"
import { auditRoutes } from "./routes/audits.ts"
import { historyRoutes } from "./routes/history.ts"
import { recipeRoutes } from "./routes/recipes.ts"
import { withFaultPage } from "./routes/reply.ts"
import { reportRoutes } from "./routes/reports.ts"
import { runRoutes } from "./routes/runs.ts"
import { startRoutes } from "./routes/start.ts"

const LARGEST_FORM = ByteSize.kibibytes(64)

const routes = HttpRouter.addAll([
  ...startRoutes,
  ...auditRoutes,
  ...runRoutes,
  ...reportRoutes,
  ...recipeRoutes,
  ...historyRoutes,
])

function cannotListen(port: number, cause: unknown): CurbcutError {
  const isTaken = (cause as NodeJS.ErrnoException).code === "EADDRINUSE"
  const fault = isTaken ? `Another program uses port ${port}` : `Cannot listen on ${LOOPBACK}: ${messageOf(cause)}`
  const advice = port === 0 ? "Let Curbcut listen on loopback." : "Give another --port, or none: a free one is taken."
  return new CurbcutError({ message: `${fault}. ${advice}`, cause })
}

/** Serves the dashboard until it is interrupted. */
export const serveDashboard: (settings: DashboardSettings) => Effect.Effect<never, CurbcutError> = Effect.fnUntraced(
  function* ({ port = 0, onReady, ...settings }) {
    const socket = http.createServer()
    const server = yield* NodeHttpServer.make(() => socket, { host: LOOPBACK, port }).pipe(
      Effect.mapError(({ cause }) => cannotListen(port, cause)),
    )
    const door = makeDoor(LOOPBACK, (socket.address() as AddressInfo).port)
    // Outside the pages' store, since each run opens its own.
    const queue = yield* makeQueue(settings)

    const answering = Effect.gen(function* () {
      const router = yield* HttpRouter.toHttpEffect(routes)
      yield* server.serve(door.guard(withFaultPage(router)))
      // A browser opens connections ahead of need, and the server would wait for them to end.
      yield* Effect.addFinalizer(() => Effect.sync(() => socket.close().closeAllConnections()))
      yield* onReady(door)
      return yield* Effect.never
    })
    // Opened once, before any run. Opening writes, and SQLite would block this thread while a run of it holds the lock.
    return yield* answering.pipe(
      Effect.scoped,
      Effect.provideService(Dashboard, { ...settings, token: door.token, queue }),
      Effect.provideService(MaxBodySize, LARGEST_FORM),
      withStore(settings.store ?? settings.stateFolder),
    )
  },
  Effect.scoped,
)
