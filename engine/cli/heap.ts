import v8 from "node:v8"
import vm from "node:vm"

/** In bytes. A change of flags voids the compile cache and slows the collector, which a small run is spared. */
const ALLOWED = 270e6
/** In milliseconds. */
const INTERVAL = 1000

/**
 * V8 sizes its heap by the machine, and on a large one lets garbage grow to several times what a run holds. This stops
 * that in a process that grows.
 */
export function restrainHeap(): void {
  const watching = setInterval(() => {
    if (process.memoryUsage.rss() < ALLOWED) return
    clearInterval(watching)
    v8.setFlagsFromString("--semi-space-growth-factor=1 --heap-growing-percent=40 --expose-gc")
    // The limits are set anew only by a full collection, and only this kind gives back what is unused.
    vm.runInNewContext('gc({ type: "major", flavor: "last-resort" })')
  }, INTERVAL).unref()
}
