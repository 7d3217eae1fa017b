// How soon a process that has gone silent is taken for dead. All in milliseconds.

/** How often a process says that it is alive. It is the same everywhere, so leases may differ between processes. */
export const HEARTBEAT = 500

const DEFAULT_SECONDS = 15
const FEWEST_SECONDS = 2
const MOST_SECONDS = 3600

const asked = (): number => Number(process.env["CURBCUT_LEASE"]?.trim() || DEFAULT_SECONDS)

export const lease = (): number => asked() * 1000

export const faultOfLease = (): string | undefined =>
  Number.isInteger(asked()) && asked() >= FEWEST_SECONDS && asked() <= MOST_SECONDS
    ? undefined
    : `CURBCUT_LEASE must be a whole number of seconds, from ${FEWEST_SECONDS} to ${MOST_SECONDS}.`
