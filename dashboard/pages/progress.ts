import { counted, numeral } from "../../schemas/count.ts"
import { isActive, type Audit } from "../audit.ts"
import type { PageModel } from "./render.ts"
import type { Standing } from "./standing.ts"

function stageOf({ phase, progress, number }: Audit, all: ReadonlyArray<Audit>): Pick<Standing, "stage" | "text"> {
  if (phase === "waiting") {
    const ahead = all.filter((other) => isActive(other) && other.number < number).length
    return { stage: phase, text: ahead > 0 ? `Waiting for ${counted(ahead, "earlier audit")}` : "About to start" }
  }
  if (phase === "stopping") return { stage: phase, text: "Stopping" }
  if (!progress) return { stage: "starting", text: "Starting the browser" }
  const { done, total, troubled } = progress
  const trouble = troubled > 0 ? `, ${numeral(troubled)} with trouble` : ""
  return { stage: "visiting", text: `${numeral(done)} of ${counted(Math.max(done, total), "visit")} done${trouble}` }
}

export function standingOf(audit: Audit, all: ReadonlyArray<Audit>): Standing {
  const { done = 0, total = 0, url = "" } = audit.progress ?? {}
  const last = URL.parse(url)?.pathname
  return {
    ...stageOf(audit, all),
    isOver: !isActive(audit),
    share: done / Math.max(done, total, 1),
    detail: [last && `Last page: ${last}`, audit.notice].filter(Boolean).join(" · "),
  }
}

export const progressModel = (audit: Audit, all: ReadonlyArray<Audit>): PageModel => ({
  ...audit.subject,
  ...standingOf(audit, all),
  title: `Auditing ${audit.subject.name}`,
  path: `/audits/${audit.number}`,
})
