import { conditionProperties, unmet } from "../schemas/condition.ts"
import type { Action, ActionContext } from "../schemas/step.ts"
import { describeTarget, targetProperties, targetSchema, type Target, type TargetMap } from "../schemas/target.ts"
import { absence, isShown } from "./element.ts"
import { poll } from "./poll.ts"

const options = {
  type: "object",
  properties: {
    ...targetProperties,
    gone: { ...targetSchema, description: "An element that must be absent or hidden." },
    text: conditionProperties.text,
    url: conditionProperties.url,
    for: {
      type: "string",
      pattern: "^(?![\\d.]+$).",
      patternErrorMessage: "must be a selector, or a duration with its unit, such as 500ms or 2s",
      description: "A selector, or as a last resort a duration, such as `500ms` or `2s`.",
    },
  },
  minProperties: 1,
  dependencies: { name: ["role"] },
  additionalProperties: false,
} as const

interface Options extends TargetMap {
  readonly gone?: Target
  readonly text?: string
  readonly url?: string
  readonly for?: string
}

const UNITS: Readonly<Record<string, number>> = { ms: 1, s: 1000, m: 60_000 }

function millisecondsIn(text: string): number | undefined {
  const [, amount, unit = ""] = /^(\d+(?:\.\d+)?) ?(ms|s|m)$/.exec(text) ?? []
  return amount === undefined ? undefined : Number(amount) * (UNITS[unit] ?? 1)
}

async function waitFor(context: ActionContext, shown: ReadonlyArray<Target>, rest: Options): Promise<void> {
  const { page, site } = context
  const { gone, text, url } = rest
  let missing: Target | undefined
  let lack: string | undefined
  const holds = await poll(context, async () => {
    for (missing of shown) if (!(await isShown(page, missing))) return false
    missing = undefined
    const lingers = gone !== undefined && (await isShown(page, gone))
    lack = lingers ? `${describeTarget(gone)} is still shown` : await unmet(page, { text, url }, site)
    return lack === undefined
  })
  if (holds) return
  const clause = missing === undefined ? (lack ?? "the page kept reloading") : await absence(page, missing)
  throw new Error(`${clause}. If it only needs longer, raise limits.settleTimeout`)
}

const wait: Action<Options> = {
  name: "wait",
  description: "Waits until an element or a text is visible, an element is gone, or the address matches.",
  options,
  shorthand: "for",
  async run({ for: bare, gone, text, url, ...target }, context) {
    const pause = bare === undefined ? undefined : millisecondsIn(bare)
    const shown: Array<Target> = Object.keys(target).length > 0 ? [target] : []
    if (bare !== undefined && pause === undefined) shown.push(bare)
    await waitFor(context, shown, { gone, text, url })
    if (pause !== undefined) await context.pause(pause)
  },
}

export default wait
