import fs from "node:fs"

/** A process may end between two reads. */
function read(file: string): string {
  try {
    return fs.readFileSync(file, "utf8")
  } catch {
    return ""
  }
}

function descendantsOf(pid: number): Array<number> {
  const threads = fs.globSync(`/proc/${pid}/task/*/children`)
  const children = threads.flatMap((file) => read(file).split(" ").filter(Boolean).map(Number))
  return children.flatMap((child) => [child, ...descendantsOf(child)])
}

/** In bytes, of all the browsers that this process has led to. Shared pages count once. */
export function browserMemory(): number {
  const kibibytes = descendantsOf(process.pid)
    .filter((pid) => /chrom/i.test(read(`/proc/${pid}/comm`)))
    .map((pid) => Number(/^Pss:\s*(\d+)/m.exec(read(`/proc/${pid}/smaps_rollup`))?.[1] ?? 0))
  return 1024 * kibibytes.reduce((sum, each) => sum + each, 0)
}
