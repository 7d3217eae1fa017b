import type { TOTP } from "otpauth"
import type { ActionContext } from "../schemas/step.ts"

// Time-based one-time codes: https://www.rfc-editor.org/rfc/rfc6238

/** In milliseconds: time to type a code and send it. */
const MARGIN = 4000

/** For each key, the last time step whose code was given out. A server accepts a code once (section 5.2). */
const spent = new Map<string, number>()

async function generatorOf(key: string): Promise<TOTP> {
  const { TOTP, URI } = await import("otpauth")
  try {
    const generator = /^otpauth:/i.test(key) ? URI.parse(key) : new TOTP({ secret: key.replace(/[\s-]/g, "") })
    if (generator instanceof TOTP && generator.secret.bytes.length > 0) return generator
  } catch {
    // The library's message quotes a part of the key.
  }
  throw new Error("totp is neither a base32 key nor an otpauth://totp/ address. Copy it again from the site's set-up")
}

/** A code that is unused and will last. It waits for the next one if need be. */
export async function oneTimeCode(key: string, pause: ActionContext["pause"]): Promise<string> {
  const generator = await generatorOf(key.trim())
  const { base32 } = generator.secret
  const period = generator.period * 1000
  const lasting = generator.counter({ timestamp: Date.now() + Math.min(MARGIN, period / 2) })
  const step = Math.max(lasting, (spent.get(base32) ?? -1) + 1)
  spent.set(base32, step)
  await pause(Math.max(0, step * period - Date.now()))
  return generator.generate({ timestamp: step * period })
}
