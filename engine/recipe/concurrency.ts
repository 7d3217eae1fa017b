import os from "node:os"

/** In bytes: what Node and the browser take before any page, and what a lane takes on heavy pages. */
const MEMORY = { base: 600e6, lane: 350e6 }
/** More than this is a load that a site's owner should ask for. */
const MOST = 8

export interface Capacity {
  readonly processors: number
  readonly memory: number
}

/** A container's limits count, not the machine's size. Node reads both from the process's control group. */
const capacity = (): Capacity => ({
  processors: os.availableParallelism(),
  memory: Math.min(process.constrainedMemory() || Infinity, os.totalmem()),
})

/** One page more than processors, so that none idles while a page waits for its server or for a frame. */
export function defaultConcurrency({ processors, memory }: Capacity = capacity()): number {
  return Math.max(1, Math.min(processors + 1, Math.floor((memory - MEMORY.base) / MEMORY.lane), MOST))
}
