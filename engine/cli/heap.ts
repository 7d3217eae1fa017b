import v8 from "node:v8"

/** In milliseconds. A change of flags voids the compile cache, which only a short command would miss. */
const AFTER = 5000

/**
 * V8 sizes its heap by the machine, and on a large one lets garbage grow to several times what a run holds. This stops
 * that in a process that lasts.
 */
export function restrainHeap(): void {
  setTimeout(() => v8.setFlagsFromString("--semi-space-growth-factor=1 --heap-growing-percent=40"), AFTER).unref()
}
