import { splitAtLoad } from "../../schemas/action-list.ts"
import { HELD_ALREADY, unmet, type Condition } from "../../schemas/condition.ts"
import type { ActionCall, JourneyContext, StepContext, Travelled } from "../../schemas/step.ts"
import { stagesOf, START, type Options } from "./options.ts"

type Context = JourneyContext & StepContext

/** For a flow with no stages of its own: each new address is one. */
async function performByPage(context: Context, actions: ReadonlyArray<ActionCall>, login?: boolean): Promise<void> {
  let pages = 1
  for (const [index, action] of actions.entries()) {
    const address = context.page.url()
    await context.perform([action])
    // What is only waited for belongs to the stage, so a page that no further action uses is the end.
    const isUsed = actions.slice(index + 1).some((later) => !("wait" in later))
    if (isUsed && context.page.url() !== address) await context.check(`page ${++pages}`, { mayBeLogin: login })
  }
}

/** An answer may come after the page has seemed to be at rest, so a condition that is unmet is waited for. */
async function lackAtEnd({ page, site, perform }: Context, success: Condition): Promise<string | undefined> {
  if ((await unmet(page, success, site)) === undefined) return undefined
  const { element, ...rest } = success
  const target = typeof element === "string" ? { selector: element } : element
  await perform([{ wait: { ...target, ...rest } }]).catch(() => {})
  return unmet(page, success, site)
}

/** Rejects where an action or a stage stops it. */
export async function travel(options: Options, context: Context): Promise<Travelled> {
  const { page, site, perform, check } = context
  const { url = site.href, success } = options
  const stages = stagesOf(options)
  const [early, opening] = splitAtLoad(stages[0]?.do ?? [])
  // A `goto` at the head of the actions says where the flow starts, as `url` would.
  const start = options.url === undefined && opening[0]?.["goto"] ? opening.shift() : undefined
  await perform([...early, start ?? { goto: url }])
  await check(START, { mayBeLogin: options.login })
  const heldAlready = (await unmet(page, success, site)) === undefined

  for (const [index, { name, login = options.login, do: own }] of stages.entries()) {
    const actions = index === 0 ? opening : own
    await (options.stages ? perform(actions) : performByPage(context, actions, login))
    const lack = index === stages.length - 1 ? await lackAtEnd(context, success) : undefined
    if (lack) return { outcome: "blocked", reason: `Its actions were done, but it did not succeed: ${lack}.` }
    // Nothing on a page can be lost to a check if the flow ends there, or loads another next.
    const next = stages[index + 1]?.do[0]
    const mayDisturb = next === undefined || "goto" in next || undefined
    const { rejection } = await check(name, { mayBeLogin: login, mayDisturb })
    // A form that is turned down often has the same address as one that is accepted.
    if (rejection && index === stages.length - 1 && success.element === undefined && success.text === undefined) {
      const advice = 'If it is meant to end on the form\'s errors, name one in "success", as "text" or "element".'
      return { outcome: "blocked", reason: `The server answered its last form with ${rejection}. ${advice}` }
    }
  }
  return heldAlready ? { outcome: "unverified", reason: HELD_ALREADY } : { outcome: "achieved" }
}
