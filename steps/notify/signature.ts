import { createHmac } from "node:crypto"

// https://www.standardwebhooks.com, so that a receiver can verify with one of its libraries.

const ENCODED = "whsec_"

/** `id` is the same for each try of one message, and the time is that of the try. */
export function headersOf(id: string, body: string, secret: string | undefined): Record<string, string> {
  const timestamp = String(Math.floor(Date.now() / 1000))
  const headers = { "content-type": "application/json", "webhook-id": id, "webhook-timestamp": timestamp }
  if (!secret) return headers
  const key = secret.startsWith(ENCODED) ? Buffer.from(secret.slice(ENCODED.length), "base64") : secret
  const signature = createHmac("sha256", key).update(`${id}.${timestamp}.${body}`).digest("base64")
  return { ...headers, "webhook-signature": `v1,${signature}` }
}
