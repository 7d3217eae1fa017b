import type { Defect, View } from "../../schemas/results.ts"
import { reconcile, standingOf } from "../defects/reconcile.ts"
import { idOf } from "../ids.ts"
import type { Seen } from "./checks.ts"
import type { Arrival } from "./load.ts"
import type { DrawnOrder } from "./tab-order.ts"
import type { Exhibit, StoredFile, Task, Visited, VisitRecord } from "./task.ts"
import type { Shortfall } from "./unreached.ts"

/** What identifies a view. Its addresses are relative to the site until the results are put together. */
export type Heading = Pick<View, "id" | "url" | "device" | "state" | "user" | "journey" | "finalUrl" | "reused">

export const headingOf = (
  { id, address, device, user }: Pick<Task, "id" | "address" | "device" | "user">,
  state: string,
): Heading => ({
  id: idOf(id, state),
  url: address,
  device,
  state,
  user: user || undefined,
})

/** Gathers the views of one visit, with all that belongs to them. */
export class VisitLog {
  readonly views: Array<View> = []
  readonly #defects: Array<Defect> = []
  readonly #exhibits: Array<Exhibit> = []
  readonly #files: Array<StoredFile> = []
  readonly #versions: Record<string, string> = {}
  readonly #applied: Record<string, number> = {}

  keep(picture: Uint8Array | undefined): string | undefined {
    if (!picture) return undefined
    // Named by its content, so that the views of one failed login share a file.
    const name = `evidence/view-${idOf(Buffer.from(picture).toString("base64"))}.jpg`
    this.#files.push({ name, bytes: picture })
    return name
  }

  #keepOrder({ picture, ...order }: DrawnOrder): View["tabOrder"] {
    return { file: this.keep(picture) as string, ...order }
  }

  unreached(heading: Heading, { reason, skip, httpStatus, picture, actions }: Shortfall): void {
    this.views.push({
      ...heading,
      status: skip ? "skipped" : "failed",
      cause: skip,
      httpStatus,
      reason,
      actions,
      screenshot: this.keep(picture),
    })
  }

  checked(
    heading: Heading & Pick<View, "spared">,
    arrival: Omit<Arrival, "tab">,
    loads: ReadonlyArray<Omit<Seen, "left">>,
    picture?: Uint8Array,
  ): void {
    const { survey, notes, actions } = arrival
    const unchecked = [...new Set([...arrival.unchecked, ...loads.flatMap((seen) => seen.unchecked)])]
    const omitted = loads.flatMap((seen) => seen.omitted)
    const reported = loads.flatMap((seen) => seen.defects)
    const reconciled = reconcile(
      reported,
      loads.flatMap((seen) => seen.claims),
    )
    const [first, ...further] = loads.flatMap((seen) => seen.transcribed)
    const drawn = loads.find((seen) => seen.tabOrder)?.tabOrder
    const others = further.map(([step, { transcript = [] }]) => [step, transcript] as const)
    for (const rule of new Set(loads.flatMap((seen) => seen.applied)))
      this.#applied[rule] = (this.#applied[rule] ?? 0) + 1
    this.views.push({
      ...heading,
      status: unchecked.length > 0 ? "partial" : "audited",
      reason: unchecked.join(" ") || undefined,
      title: survey.title,
      omitted: omitted.length > 0 ? omitted : undefined,
      settled: reconciled.settled.length > 0 ? reconciled.settled : undefined,
      notes: notes.length > 0 ? notes : undefined,
      actions,
      screenshot: this.keep(picture),
      tabOrder: drawn && this.#keepOrder(drawn),
      heard: arrival.heard,
      ...first?.[1],
      otherTranscripts: others.length > 0 ? Object.fromEntries(others) : undefined,
    })
    for (const defect of standingOf(reported, reconciled)) this.#defects.push(defect)
    for (const { exhibits, versions } of loads) {
      this.#exhibits.push(...exhibits)
      Object.assign(this.#versions, versions)
    }
  }

  close({
    landing,
    journey,
    ...rest
  }: Pick<VisitRecord, "landing" | "journey"> & Pick<Visited, "leads" | "openings"> = {}): Visited {
    const record = {
      views: this.views,
      defects: this.#defects,
      versions: this.#versions,
      applied: this.#applied,
      landing,
      journey,
    }
    return { ...rest, record, exhibits: this.#exhibits, files: this.#files }
  }
}
