import type { ListedRun } from "../../engine/history/listing.ts"
import { counted, numeral } from "../../schemas/count.ts"
import type { Audit } from "../audit.ts"
import type { PageModel } from "./render.ts"
import { instantOf } from "./rows.ts"

/** An audit with no result. The store may know it as a run, this process as an audit, or both. */
interface Stopped {
  readonly audit?: Audit | undefined
  readonly run?: ListedRun
  /** Whether the store has what the run was started with. */
  readonly canRepeat?: boolean
}

const NO_RESULT = "It has no result, and says nothing about the site."

function headlineOf({ audit, run }: Stopped): { tone: string; heading: string; reason: string } {
  if (run?.status === "running") {
    const reason = "It was started outside this dashboard. Its result will be here when it ends."
    return { tone: "explored", heading: "Still running", reason }
  }
  if (audit?.phase === "failed") {
    return { tone: "failed", heading: run ? "The audit broke off" : "The audit could not start", reason: NO_RESULT }
  }
  if (audit?.phase !== "cancelled") {
    return { tone: "incomplete", heading: "Unfinished", reason: `It was stopped, or it broke off. ${NO_RESULT}` }
  }
  const { done = 0, total = 0 } = audit.progress ?? {}
  const when = done > 0 ? ` after ${numeral(done)} of ${counted(total, "visit")}` : ""
  return { tone: "incomplete", heading: "Cancelled", reason: `You stopped it${when}. ${NO_RESULT}` }
}

export function stoppedModel(stopped: Stopped): PageModel {
  const { audit, run, canRepeat = false } = stopped
  const { name, note } = run ?? audit?.subject ?? {}
  const headline = headlineOf(stopped)
  const isRunning = run?.status === "running"
  const path = run ? `/runs/${run.id}` : `/audits/${audit?.number}`
  return {
    ...headline,
    title: `${headline.heading}: ${name}`,
    name,
    note,
    started: run && instantOf(run.startedAt),
    error: audit?.error,
    path,
    isRunning,
    canResume: canRepeat && !isRunning,
    canRepeat: run ? canRepeat && !isRunning : true,
  }
}
