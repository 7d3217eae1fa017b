import { randomUUID } from "node:crypto"
import type { Frame } from "../../schemas/frame.ts"
import type { Listener } from "../../schemas/step.ts"
import type { Said } from "./page/ear.ts"
import { script } from "./script.ts"

export function listen(): Listener {
  const session = randomUUID()

  async function saidIn(frame: Frame, isLast: boolean): Promise<Array<Said>> {
    const { said, frames } = await frame.call(script, "hear", { session, isLast })
    // A frame may be gone or not yet there. One that is still missing at the end makes the view partial.
    const inner = await Promise.allSettled(frames.map(async ({ owner }) => saidIn(await frame.enter(owner), isLast)))
    return [...said, ...inner.flatMap((outcome) => (outcome.status === "fulfilled" ? outcome.value : []))]
  }

  return async ({ frame, isLast }) =>
    (await saidIn(frame, isLast)).sort((a, b) => a.time - b.time).map(({ text }) => text)
}
