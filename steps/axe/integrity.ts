import { createHash } from "node:crypto"

/** Of axe.min.js in axe-core 4.14.1, as published. Record the new one with each upgrade. */
const AXE_SHA256 = "29348999450cdf2849a8e70b7912fc2da85a849da39c0d0d5394f51d4a9ed95c"

/** Gives `source` back if it is the recorded axe. The build asks as it embeds it, and a run before it injects it. */
export function verifiedAxe(source: string): string {
  const found = createHash("sha256").update(source).digest("hex")
  if (found === AXE_SHA256) return source
  throw new Error(
    `axe-core has been altered: its SHA-256 is ${found}, not the recorded ${AXE_SHA256}. Install Curbcut again`,
  )
}
