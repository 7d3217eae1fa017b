// Node keeps each module that it has loaded for as long as the process lives, and so this record is the process's too.

const digests = new Map<string, string>()

/** Notes the files that plugins are about to import, and gives those that Node would take from an earlier version. */
export function staleAmong(imported: ReadonlyMap<string, string>): Array<string> {
  const stale = [...imported].filter(([file, digest]) => (digests.get(file) ?? digest) !== digest)
  if (stale.length === 0) for (const [file, digest] of imported) digests.set(file, digest)
  return stale.map(([file]) => file)
}
