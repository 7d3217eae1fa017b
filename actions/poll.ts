import { setTimeout as sleep } from "node:timers/promises"
import type { ActionContext } from "../schemas/step.ts"

/** In milliseconds. */
const PAUSE = { first: 20, longest: 250 }

/** What Playwright says of a question that a navigation has cut off. */
const PAGE_LEFT = /context was destroyed|frame (was|got|has been) detached/i

/** Asks until there is an answer. Undefined once the action's time is up. */
export async function poll<A>(
  { timeout, signal }: Pick<ActionContext, "timeout" | "signal">,
  ask: () => Promise<A | undefined | false>,
): Promise<A | undefined> {
  const deadline = performance.now() + timeout
  for (let pause = PAUSE.first; ; pause = Math.min(2 * pause, PAUSE.longest)) {
    try {
      const answer = await ask()
      if (answer) return answer
    } catch (error) {
      if (!PAGE_LEFT.test(String(error))) throw error
    }
    if (performance.now() >= deadline) return undefined
    await sleep(pause, undefined, { signal })
  }
}
