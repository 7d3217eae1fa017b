import { execFile, spawn, type ChildProcess } from "node:child_process"
import { once } from "node:events"
import fs from "node:fs"
import net, { type AddressInfo } from "node:net"
import os from "node:os"
import path from "node:path"
import { promisify } from "node:util"
import { findPostgres } from "../scripts/find-postgres.ts"

export const STORE_PASSWORD = "store-Pass-7731"

/** PostgreSQL will not run as root, so root runs it as `nobody`. */
const AS_USER = process.getuid?.() === 0 ? { uid: 65_534, gid: 65_534 } : undefined

async function freePort(): Promise<number> {
  const server = net.createServer()
  await once(server.listen(0, "127.0.0.1"), "listening")
  const { port } = server.address() as AddressInfo
  await once(server.close(), "close")
  return port
}

function whenReady(server: ChildProcess): Promise<void> {
  let log = ""
  return new Promise((resolve, reject) => {
    server.stderr!.setEncoding("utf8").on("data", (text) => {
      log = (log + text).slice(-4000)
      if (log.includes("ready to accept connections")) resolve()
    })
    server.on("error", reject).on("exit", () => reject(new Error(`PostgreSQL did not start:\n${log}`)))
  })
}

/** A real PostgreSQL on loopback, in a scratch folder, which asks for a password. `settings` are NAME=VALUE. */
export async function startPostgres(settings: ReadonlyArray<string> = ["fsync=off"]) {
  const programs = findPostgres()
  if (!programs) throw new Error('PostgreSQL is not installed. "npm test" installs it.')
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "curbcut-postgres-"))
  if (AS_USER) fs.chownSync(folder, AS_USER.uid, AS_USER.gid)
  fs.writeFileSync(path.join(folder, "password"), STORE_PASSWORD, { mode: 0o644 })
  const options = { ...AS_USER, cwd: folder, env: { LC_ALL: "C" }, maxBuffer: 2 ** 28 }
  const call = async (program: string, ...words: Array<string>): Promise<string> =>
    (await promisify(execFile)(path.join(programs, program), words, options)).stdout.trim()
  await call("initdb", "-D", "data", "-U", "curbcut", "-A", "scram-sha-256", "--pwfile=password", "-E", "UTF8", "-N")

  const port = await freePort()
  const addressOf = (database: string): string => `postgres://curbcut:${STORE_PASSWORD}@127.0.0.1:${port}/${database}`
  const ask = (address: string, sql: string): Promise<string> => call("psql", "-XAtc", sql, address)
  let server: ChildProcess | undefined
  let databases = 0

  async function start(): Promise<void> {
    const all = [`port=${port}`, "listen_addresses=127.0.0.1", "unix_socket_directories=", ...settings]
    const words = ["-D", "data", ...all.flatMap((setting) => ["-c", setting])]
    server = spawn(path.join(programs!, "postgres"), words, { ...options, stdio: ["ignore", "ignore", "pipe"] })
    await whenReady(server)
  }

  /** SIGQUIT is as a crash: there is no checkpoint, and the next start recovers from the log. */
  async function crash(): Promise<void> {
    if (server?.kill("SIGQUIT")) await once(server, "exit")
  }

  await start()
  return {
    start,
    crash,
    addressOf,
    ask,
    /** The address of a new, empty database. */
    database: async (): Promise<string> => {
      const name = `audits_${++databases}`
      await ask(addressOf("postgres"), `CREATE DATABASE ${name}`)
      return addressOf(name)
    },
    dump: (address: string): Promise<string> => call("pg_dump", "--data-only", address),
    async stop(): Promise<void> {
      await crash()
      fs.rmSync(folder, { recursive: true, force: true })
    },
  }
}
