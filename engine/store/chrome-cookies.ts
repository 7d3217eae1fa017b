import { isForHost } from "../../schemas/login.ts"

/** Chrome counts microseconds from the year 1601. */
const chromeTime = (milliseconds: number): bigint => (BigInt(milliseconds) + 11_644_473_600_000n) * 1000n
const DAY = 86_400_000

/**
 * Cuts a copy of Chrome's cookie database down to a site's live cookies, and counts them. Those that would end with the
 * browser are given an expiry, or it would drop them as it starts.
 */
export async function keepCookiesOf(site: URL, copy: string): Promise<number> {
  const { DatabaseSync } = await import("node:sqlite")
  const database = new DatabaseSync(copy)
  try {
    const hosts = database.prepare("SELECT DISTINCT host_key FROM cookies").all()
    const own = hosts.map((row) => String(row["host_key"])).filter((domain) => isForHost({ domain }, site))
    database
      .prepare("UPDATE cookies SET is_persistent = 1, has_expires = 1, expires_utc = ? WHERE is_persistent = 0")
      .run(chromeTime(Date.now() + DAY))
    database
      .prepare("DELETE FROM cookies WHERE expires_utc <= ? OR host_key NOT IN (SELECT value FROM json_each(?))")
      .run(chromeTime(Date.now()), JSON.stringify(own))
    return Number(database.prepare("SELECT count(*) AS count FROM cookies").get()?.["count"])
  } finally {
    database.close()
  }
}
