/** In milliseconds. `Retry-After` is seconds or an HTTP date (RFC 9110, section 10.2.3). */
export function waitAskedBy(retryAfter: string | null | undefined): number | undefined {
  const value = retryAfter?.trim() ?? ""
  if (/^\d+(\.\d+)?$/.test(value)) return Number(value) * 1000
  // `Date.parse` finds a date in nearly anything, and takes the oldest form, which names no zone, for local time.
  if (!/\d\d:\d\d:\d\d/.test(value)) return undefined
  const date = Date.parse(/:\d\d \d{4}$/.test(value) ? `${value} GMT` : value)
  return Number.isNaN(date) ? undefined : Math.max(0, date - Date.now())
}
