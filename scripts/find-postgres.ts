import fs from "node:fs"
import path from "node:path"

/** Where set-up puts conda-forge's build. PostgreSQL will not run as root, and root's folders may be closed to others. */
export const OWN_POSTGRES: string =
  process.getuid?.() === 0 ? "/opt/curbcut-postgresql" : path.resolve(import.meta.dirname, "../.postgresql")

const DEBIAN = "/usr/lib/postgresql"

/** The folder with PostgreSQL's server programs, for the tests and the benchmark. */
export function findPostgres(): string | undefined {
  const versions = fs.existsSync(DEBIAN) ? fs.readdirSync(DEBIAN).sort((a, b) => Number(b) - Number(a)) : []
  return [
    ...versions.map((version) => path.join(DEBIAN, version, "bin")),
    path.join(OWN_POSTGRES, "bin"),
    ...(process.env["PATH"] ?? "").split(path.delimiter),
  ].find((folder) => ["initdb", "postgres", "psql"].every((program) => fs.existsSync(path.join(folder, program))))
}
