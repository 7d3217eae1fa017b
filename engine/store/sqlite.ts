import * as SqliteClient from "@effect/sql-sqlite-node/SqliteClient"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { SqlClient } from "effect/sql/SqlClient"
import type { Database } from "./database.ts"
import { storeFile } from "./location.ts"
import { makeStateFolder } from "./state-folder.ts"

/** By SQLite's primary result code, the low byte of an extended one: https://sqlite.org/rescode.html */
const FAULTS = { busy: 5, readOnly: 8, io: 10, full: 13, cannotOpen: 14 }

function adviceOn(code: number, folder: string): string {
  switch (code & 0xff) {
    case FAULTS.busy:
      return 'Another process holds it. Let that finish, and run "curbcut resume".'
    case FAULTS.readOnly:
    case FAULTS.cannotOpen:
      return `Check that ${folder} can be written to.`
    case FAULTS.io:
    case FAULTS.full:
      return 'The disk may be full. Free some space. "curbcut resume" then continues an unfinished run.'
    default:
      return `It may be damaged. Move ${folder} away, and run again: it holds only checkpoints and the history of runs.`
  }
}

/** With a write-ahead log, this loses nothing when the process is killed, and spares a disk flush for each visit. */
const configure = SqlClient.use((sql) => sql`PRAGMA synchronous = NORMAL`)

export const sqlite = (folder: string): Database => ({
  name: storeFile(folder),
  client: Layer.provide(
    Layer.orDie(SqliteClient.layer({ filename: storeFile(folder), busyTimeout: "30 seconds" })),
    Layer.effectDiscard(makeStateFolder(folder)),
  ),
  prepare: (migrate) => Effect.andThen(configure, migrate),
  queue: {},
  adviceOn: ({ error }) => adviceOn(error.errcode ?? 0, folder),
})
