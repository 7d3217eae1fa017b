import * as Context from "effect/Context"
import type { DashboardSettings } from "../engine/cli/wiring.ts"
import type { AuditQueue } from "./queue.ts"

export type Workplace = Omit<DashboardSettings, "port" | "onReady">

/** What every route may ask for. */
export class Dashboard extends Context.Service<
  Dashboard,
  Workplace & { readonly token: string; readonly queue: AuditQueue }
>()("curbcut/Dashboard") {}
